# METADATA
# title: HTTPS listeners overlap
# description: >-
#   A browser may reuse one listener's connection for the other's hostname, and its request then reaches the wrong
#   routes.
# custom:
#   severity: info
#   kinds: [Gateway, ListenerSet]
package statute.gateway.rules["tls-overlap"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.stage.gateway
import data.statute.gateway.stage.listener_set
import data.statute.lib.result

report.gateway contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in gateway.found
	fault.rule == "tls-overlap"
}

report.listener_set contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in listener_set.found
	fault.rule == "tls-overlap"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {
	"message": sprintf("the %s of listener %s overlaps that of listener %s of %s on port %v", [
		fault.what, fault.listener.name,
		fault.other.name, reference.label(fault.other.owner), fault.listener.port,
	]),
	"fix": "use distinct hostnames and certificates, or a browser may send a request over the other's connection",
}
