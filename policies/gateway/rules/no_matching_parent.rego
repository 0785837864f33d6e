# METADATA
# title: Parent has no such listener
# description: >-
#   No listener has the sectionName and port of the parentRef, so the route does not attach.
# custom:
#   severity: error
#   kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute]
#   curable: true
package statute.gateway.rules["no-matching-parent"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.stage.route
import data.statute.lib.result
import data.statute.lib.spelling
import data.statute.lib.words

report.route contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in route.found
	fault.rule == "no-matching-parent"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {"message": message, "fix": _fix(fault)} if {
	message := concat(" ", array.flatten([
		reference.label(fault.parent),
		"has no listener",
		[sprintf("named %s", [name]) | name := fault.ref.sectionName],
		[sprintf("on port %v", [port]) | port := fault.ref.port],
	]))
}

_fix(fault) := sprintf("did you mean %s?", [nearest]) if {
	nearest := spelling.nearest(fault.ref.sectionName, {listener.name | some listener in fault.listeners})
	nearest != fault.ref.sectionName
} else := "give the parent a listener" if {
	fault.listeners == []
} else := sprintf("use one of its listeners: %s", [words.some_of([offer |
	some listener in fault.listeners
	offer := sprintf("%s (%s, port %v)", [listener.name, listener.protocol, listener.port])
])])
