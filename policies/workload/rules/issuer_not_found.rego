# METADATA
# title: cert-manager's issuer does not exist
# description: |
#   The certificate is never issued, so its Secret is never made.
# custom:
#   severity: error
#   kinds: [Certificate, Ingress, Gateway]
#   curable: true
package statute.workload.rules["issuer-not-found"]

import data.statute.lib.result
import data.statute.workload.model.maker

report.maker contains result.violation(rego.metadata.chain(), finding) if {
	some finding in maker.findings(maker.issuers)
}

report.ingress contains result.violation(rego.metadata.chain(), finding) if {
	some finding in maker.findings(maker.issuers)
}
