# METADATA
# description: |
#   Completes a Gateway's status with its listeners and their counts of routes. It is
#   a stage of its own, so that a route which comes or goes does not have the Gateway checked again.
package statute.gateway.stage.gateway_status

import data.statute.gateway.model.faults
import data.statute.gateway.model.glances
import data.statute.gateway.model.owner

_checked := data.facts["gateway.checked"][data.subject.id][0]

status := object.union(_checked.status, {"listeners": owner.listener_statuses})

facts contains {"index": "gateway.unverified", "key": data.subject.id, "value": true} if {
	some fault in _checked.faults
	faults.may_be_unfounded(fault)
}

glance := glances.owner(status, _checked.faults, "accepted, but no proxy is running") if {
	_proxy_down
} else := glances.owner(status, _checked.faults, "accepted")

_proxy_down if data.facts["gateway.proxy_down"][data.subject.id]
