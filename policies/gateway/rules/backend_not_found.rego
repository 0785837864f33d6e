# METADATA
# title: Backend does not exist
# description: >-
#   Its share of the requests gets HTTP 500. It is an error if the input shows that the backend is missing, as a
#   near miss does, and otherwise a warning.
# custom:
#   severity: error
#   kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute]
#   curable: true
package statute.gateway.rules["backend-not-found"]

import data.statute.gateway.model.faults
import data.statute.gateway.stage.route
import data.statute.lib.result

report.route contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in route.found
	fault.rule == "backend-not-found"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := object.union(faults.missing_text(fault), {"fix": fix}) if {
	fault.unverified == "reported-otherwise"
	fix := "the controller reports that it resolves, so export it too"
} else := faults.missing_text(fault)
