# METADATA
# title: Backend has no such port
# description: >-
#   A reference names a port of the Service, never its targetPort. Its share of the requests gets HTTP 500.
# custom:
#   severity: error
#   kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute]
#   curable: true
package statute.gateway.rules["backend-port"]

import data.statute.core.reference
import data.statute.gateway.model.endpoints
import data.statute.gateway.model.faults
import data.statute.gateway.stage.route
import data.statute.lib.result
import data.statute.lib.words

report.route contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in route.found
	fault.rule == "backend-port"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {"message": message, "fix": _fix(fault)} if {
	fault.what == "no-port"
	message := sprintf("the reference to %s has no port", [reference.label(fault.target)])
} else := {"message": message, "fix": _fix(fault)} if {
	message := sprintf("%s has no %s port %v", [reference.label(fault.target), fault.protocol, fault.port])
}

_fix(fault) := sprintf("%v is the targetPort; use the Service's own port, %v", [fault.port, own[0]]) if {
	own := [offered.port | some offered in fault.ports; offered.targetPort == fault.port; offered.port != fault.port]
	own != []
} else := sprintf("use one of its ports: %s", [words.some_of(listed)]) if {
	listed := [sprintf("%v/%s", [offered.port, endpoints.protocol(offered)]) | some offered in fault.ports]
	listed != []
} else := "give the reference a port that the Service lists in spec.ports"
