# METADATA
# description: Does as the stage maker does, for the kinds that only the user's rows have.
package statute.core.stage.own_maker

import data.statute.core.made

facts := made.facts
