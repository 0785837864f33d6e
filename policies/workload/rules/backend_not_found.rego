# METADATA
# title: Ingress's Service does not exist
# description: |
#   Requests for that path get 503, or 404 from some controllers.
# custom:
#   severity: error
#   kinds: [Ingress]
#   curable: true
package statute.workload.rules["backend-not-found"]

import data.statute.lib.result
import data.statute.workload.model.dependency
import data.statute.workload.model.ingress

report.ingress contains result.violation(rego.metadata.chain(), finding) if {
	some finding in dependency.findings(ingress.services)
}
