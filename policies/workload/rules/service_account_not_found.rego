# METADATA
# title: ServiceAccount does not exist
# description: |
#   The API server refuses the Pods, and their controller reports FailedCreate.
# custom:
#   severity: error
#   kinds: [workloads]
#   curable: true
package statute.workload.rules["service-account-not-found"]

import data.statute.lib.result
import data.statute.workload.model.admission
import data.statute.workload.model.dependency
import data.statute.workload.model.pod

report.pod contains result.violation(rego.metadata.chain(), pod.graded(finding)) if {
	some finding in dependency.findings(admission.accounts)
}
