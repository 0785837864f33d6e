# METADATA
# description: The objects without which the API server refuses the subject's Pod.
package statute.workload.model.admission

import data.statute.lib.value
import data.statute.workload.model.pod
import data.statute.workload.model.subject

# METADATA
# description: What follows when a Pod is refused.
refusal := "the API server refuses the Pod" if {
	data.subject.kind == "/Pod"
} else := "its Pods are refused with FailedCreate"

accounts contains {"target": target, "path": pod.at([field]), "effect": refusal} if {
	field := [name | some name in ["serviceAccountName", "serviceAccount"]; value.text(pod.spec, name) != ""][0]
	target := subject.beside("/ServiceAccount", pod.spec[field])
}

classes contains {"target": subject.global(kind, pod.spec[field]), "path": pod.at([field]), "effect": refusal} if {
	some field, kind in {
		"priorityClassName": "scheduling.k8s.io/PriorityClass",
		"runtimeClassName": "node.k8s.io/RuntimeClass",
	}
}
