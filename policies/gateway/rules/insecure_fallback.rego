# METADATA
# title: Client certificates are optional
# description: >-
#   With AllowInsecureFallback the Gateway lets in clients that show no valid certificate.
# custom:
#   severity: info
#   kinds: [Gateway]
package statute.gateway.rules["insecure-fallback"]

import data.statute.gateway.model.faults
import data.statute.gateway.stage.gateway
import data.statute.lib.result

report.gateway contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in gateway.found
	fault.rule == "insecure-fallback"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(_) := {
	"message": "clients without a valid certificate are let in",
	"fix": "set mode: AllowValidOnly, unless the backends check clients themselves",
}
