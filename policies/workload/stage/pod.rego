# METADATA
# description: Predicts what becomes of a workload's Pods.
package statute.workload.stage.pod

import data.statute.workload.model.admission
import data.statute.workload.model.config
import data.statute.workload.model.dependency
import data.statute.workload.model.glances
import data.statute.workload.model.pod_findings
import data.statute.workload.model.storage

facts contains {"index": "workload.faults", "key": data.subject.id, "value": fault} if {
	some fault in glances.faults(pod_findings.in_order)
}

facts contains fact if {
	some references in [config.references, admission.accounts, admission.classes, storage.claims, storage.classes]
	references != set()
	some fact in dependency.assumptions(references)
}
