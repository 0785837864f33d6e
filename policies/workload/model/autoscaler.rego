# METADATA
# description: What the autoscaler that is the subject scales.
package statute.workload.model.autoscaler

import data.statute.core.workloads
import data.statute.lib.value
import data.statute.workload.model.subject

default _field := "scaleTargetRef"

_field := "targetRef" if input.kind == "VerticalPodAutoscaler"

# METADATA
# description: Undefined for a kind that Statute does not know to run Pods. KEDA's default is a Deployment.
target := subject.beside(kind, input.spec[_field].name) if {
	ref := input.spec[_field]
	written := object.get(ref, "kind", "Deployment")
	some kind, _ in workloads.template_paths
	[group, short_kind] := split(kind, "/")
	short_kind == written
	split(value.text(ref, "apiVersion"), "/")[0] in {"", "v1", "extensions", group}
}

targets contains {"target": target, "path": ["spec", _field, "name"], "effect": "nothing is scaled"}
