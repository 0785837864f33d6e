# METADATA
# description: The objects without which the API server refuses the subject's Pod.
package statute.workload.model.admission

import data.statute.lib.value
import data.statute.workload.model.pod
import data.statute.workload.model.subject

# METADATA
# description: What follows when a Pod is refused.
# scope: document
default refusal := "its Pods are refused with FailedCreate"

refusal := "the API server refuses the Pod" if data.subject.kind == "/Pod"

accounts contains {"target": target, "path": pod.at([_account_field]), "effect": refusal} if {
	target := subject.beside("/ServiceAccount", value.text(pod.spec, _account_field))
}

# The old field counts only without the new one.
default _account_field := "serviceAccount"

_account_field := "serviceAccountName" if value.text(pod.spec, "serviceAccountName") != ""

classes contains {"target": subject.global(kind, name), "path": pod.at([field]), "effect": refusal} if {
	some field, kind in {
		"priorityClassName": "scheduling.k8s.io/PriorityClass",
		"runtimeClassName": "node.k8s.io/RuntimeClass",
	}
	name := pod.spec[field]
}
