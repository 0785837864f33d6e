# METADATA
# description: |
#   Completes a Gateway's status with its listeners and their counts of routes. It is
#   a stage of its own, so that a route which comes or goes does not have the Gateway judged again.
package statute.gateway.stage.tally

import data.statute.gateway.model.glances
import data.statute.gateway.model.owner

_judged := data.facts["gateway.judged"][data.subject.id][0]

status := object.union(_judged.status, {"listeners": owner.listeners})

facts contains {"index": "gateway.doubted", "key": data.subject.id, "value": true} if _judged.problems[_].doubtful

glance := glances.owner(status, _judged.problems, "accepted, but no proxy is running") if {
	_proxy_down
} else := glances.owner(status, _judged.problems, "accepted")

_proxy_down if data.facts["gateway.proxy_down"][data.subject.id]
