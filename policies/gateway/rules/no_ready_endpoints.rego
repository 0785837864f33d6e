# METADATA
# title: Backend has no ready endpoints
# description: >-
#   The route attaches and resolves, but its requests get HTTP 503. Endpoints are known from EndpointSlices in the
#   input.
# custom:
#   severity: error
#   kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute]
#   live: true
package statute.gateway.rules["no-ready-endpoints"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.stage.route
import data.statute.lib.result
import data.statute.lib.words

report.route contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in route.found
	fault.rule == "no-ready-endpoints"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {"message": message, "fix": fix} if {
	fault.what == "no-endpoints"
	message := sprintf("%s has no endpoints for port %v%s", [reference.label(fault.target), fault.port, _loss(fault)])
	fix := "start the Pods that it selects, and check that they have its targetPort"
} else := {"message": message, "fix": fix} if {
	unready := concat("", [sprintf("; not ready: %s", [words.some_of(fault.pods)]) | fault.pods != set()])
	message := sprintf("no endpoint of %s is ready%s%s", [reference.label(fault.target), _loss(fault), unready])
	fix := "see why the Pods fail their readiness probes, with `kubectl describe pod`"
}

_loss(fault) := ", so nothing is mirrored" if {
	"requestMirror" in fault.path
} else := ", so requests get HTTP 503" if {
	fault.referrer_kind == "HTTPRoute"
} else := ", so its traffic fails" if {
	endswith(fault.referrer_kind, "Route")
} else := ""
