# METADATA
# title: A service is crowded
# custom:
#   severity: warning
#   kinds: [Service]
package statute.net.rules.crowded

import data.statute.net.stage.service

report.service contains {"rule": "net/crowded", "severity": "warning", "path": ["a.b", 0], "message": "crowded"} if {
	count(service.status.route) > data.params.net.capacity
}
