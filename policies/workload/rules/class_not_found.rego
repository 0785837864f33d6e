# METADATA
# title: PriorityClass, RuntimeClass, StorageClass or IngressClass does not exist
# description: |
#   Without the first two, Pods are refused with FailedCreate. Without its StorageClass a claim stays
#   Pending, and without its IngressClass nothing serves an Ingress. A class that the platform may
#   provide is only listed in `workload/not-in-input`.
# custom:
#   severity: error
#   kinds: [workloads, PersistentVolumeClaim, Ingress]
#   curable: true
package statute.workload.rules["class-not-found"]

import data.statute.lib.result
import data.statute.workload.model.admission
import data.statute.workload.model.dependency
import data.statute.workload.model.ingress
import data.statute.workload.model.pod
import data.statute.workload.model.storage

report.pod contains result.violation(rego.metadata.chain(), pod.graded(finding)) if {
	some finding in dependency.findings(admission.classes | storage.classes)
}

report.claim contains result.violation(rego.metadata.chain(), finding) if {
	some finding in dependency.findings(storage.classes)
}

report.ingress contains result.violation(rego.metadata.chain(), finding) if {
	some finding in dependency.findings(ingress.classes)
}
