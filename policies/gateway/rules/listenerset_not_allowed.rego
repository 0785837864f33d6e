# METADATA
# title: Gateway does not admit the ListenerSet
# description: >-
#   A Gateway takes no ListenerSets until spec.allowedListeners says from which namespaces. It is a warning if
#   that depends on the labels of a Namespace that is not in the input.
# custom:
#   severity: error
#   kinds: [ListenerSet]
#   curable: true
package statute.gateway.rules["listenerset-not-allowed"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.model.namespaces
import data.statute.gateway.stage.listener_set
import data.statute.lib.result

report.listener_set contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in listener_set.found
	fault.rule == "listenerset-not-allowed"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {"message": message, "fix": "move the listeners to a Gateway of another class"} if {
	fault.what == "unsupported"
	message := sprintf("%s is of class %s, which takes no ListenerSets", [reference.label(fault.gateway), fault.class])
} else := {"message": message, "fix": "set the Gateway's spec.allowedListeners.namespaces to admit this namespace"} if {
	message := sprintf("%s takes ListenerSets from %s, and this one is in %s", [
		reference.label(fault.gateway),
		namespaces.described(fault.allowed, fault.gateway.namespace),
		fault.namespace,
	])
}
