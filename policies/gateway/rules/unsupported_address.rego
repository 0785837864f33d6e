# METADATA
# title: Gateway asks for an address that cannot be given
# description: >-
#   Envoy Gateway and Istio reject an address that is neither an IPAddress nor a Hostname, and Envoy Gateway cannot
#   assign a Hostname.
# custom:
#   severity: error
#   kinds: [Gateway]
package statute.gateway.rules["unsupported-address"]

import data.statute.gateway.model.faults
import data.statute.gateway.stage.gateway
import data.statute.lib.result

report.gateway contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in gateway.found
	fault.rule == "unsupported-address"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {
	"message": sprintf("%s cannot give its proxy an address of type Hostname", [fault.controller]),
	"fix": "use an address of type IPAddress, and point the hostname at it in DNS",
} if {
	fault.what == "hostname"
} else := {
	"message": sprintf("%s does not support addresses of type %s", [fault.controller, fault.key]),
	"fix": "use an address of type IPAddress",
}
