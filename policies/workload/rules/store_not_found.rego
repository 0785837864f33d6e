# METADATA
# title: ExternalSecret's store does not exist
# description: |
#   The Secret is never made, so the Pods that need it do not start.
# custom:
#   severity: error
#   kinds: [ExternalSecret]
#   curable: true
package statute.workload.rules["store-not-found"]

import data.statute.lib.result
import data.statute.workload.model.maker

report.maker contains result.violation(rego.metadata.chain(), finding) if {
	some finding in maker.findings(maker.stores)
}
