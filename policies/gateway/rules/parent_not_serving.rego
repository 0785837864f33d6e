# METADATA
# title: Parent is broken, so the route gets no traffic
# description: >-
#   The parent is rejected or not admitted, or every listener that the route reaches is invalid. The error itself
#   is reported on the parent.
# custom:
#   severity: warning
#   kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute]
package statute.gateway.rules["parent-not-serving"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.stage.route
import data.statute.lib.result
import data.statute.lib.words

report.route contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in route.found
	fault.rule == "parent-not-serving"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {
	"message": sprintf("the route gets no traffic: %s", [_why(fault, reference.label(fault.parent))]),
	"fix": "fix the error that is reported on the parent",
}

_why(fault, parent) := sprintf("every listener that it reaches on %s is invalid (%s)", [parent, names]) if {
	names := words.some_of(fault.listeners)
} else := concat(" ", [parent, _states[fault.what]])

_states := {"no-gateway": "has no Gateway", "not-allowed": "is not admitted by its Gateway", "rejected": "is rejected"}
