# METADATA
# description: Tells manifests from objects of a cluster, and spares those that are plainly ready any more work.
package statute.workload.stage.triage

import data.statute.workload.model.subject

facts := [{"index": "workload.manifests", "key": data.subject.id, "value": true}] if {
	not subject.observed
} else := [{"index": "workload.unready", "key": data.subject.id, "value": true}] if {
	not _is_ready
}

_is_ready if input.status.phase in {"Bound", "Failed", "Succeeded"}

_is_ready if {
	some condition in input.status.conditions
	condition.type in {"Complete", "Ready"}
	condition.status == "True"
}

_is_ready if {
	input.status.readyReplicas == input.spec.replicas
	input.status.replicas == input.spec.replicas
}

_is_ready if input.spec.replicas == 0

_is_ready if input.status.numberReady == input.status.desiredNumberScheduled
