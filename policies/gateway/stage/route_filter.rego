package statute.gateway.stage.route_filter

import data.statute.gateway.settings.filter_settings

found := filter_settings.invalid(input)
