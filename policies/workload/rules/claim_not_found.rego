# METADATA
# title: PersistentVolumeClaim does not exist
# description: |
#   The scheduler leaves the Pods Pending.
# custom:
#   severity: error
#   kinds: [workloads]
#   curable: true
package statute.workload.rules["claim-not-found"]

import data.statute.lib.result
import data.statute.workload.model.dependency
import data.statute.workload.model.pod
import data.statute.workload.model.storage

report.pod contains result.violation(rego.metadata.chain(), pod.graded(finding)) if {
	some finding in dependency.findings(storage.claims)
}
