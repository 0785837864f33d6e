# METADATA
# title: Listener loses its port or hostname to another
# description: >-
#   Listeners on one port need the same family of protocols and distinct hostnames. A Gateway's own listeners beat
#   those of its ListenerSets, and older sets beat newer ones. With mergeGateways, older Gateways beat newer ones.
# custom:
#   severity: error
#   kinds: [Gateway, ListenerSet]
package statute.gateway.rules["listener-conflict"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.stage.gateway
import data.statute.gateway.stage.listener_set
import data.statute.lib.result

report.gateway contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in gateway.found
	fault.rule == "listener-conflict"
}

report.listener_set contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in listener_set.found
	fault.rule == "listener-conflict"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {"message": message, "fix": _fixes[fault.what]} if {
	message := sprintf("listener %s (%s) cannot share port %v with listener %s (%s) of %s", [
		fault.listener.name, _offer(fault.listener), fault.listener.port,
		fault.other.name, _offer(fault.other), reference.label(fault.other.owner),
	])
}

_offer(listener) := trim_space(concat(" ", [listener.protocol, listener.hostname]))

_fixes := {
	"family": "move one of them to another port",
	"hostname": "give one another hostname or port",
	"port": "move one of them to another port",
}
