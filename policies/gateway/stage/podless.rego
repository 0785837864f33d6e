# METADATA
# description: A Service that a route sends traffic to, and whose selector matches no Pod.
package statute.gateway.stage.podless

import data.statute.lib.spelling

# The workload pack would say the same of this Service.
supersedes := {"workload"}

problems contains {
	"cause": "selector-matches-no-pods",
	"path": ["spec", "selector"],
	"message": sprintf("no Pod or pod template in namespace %s has the labels %s, so %s has nowhere to send requests", [
		data.subject.namespace,
		concat(",", {sprintf("%s=%v", [name, label]) | some name, label in input.spec.selector}),
		data.facts["gateway.podless_backends"][data.subject.id][0],
	]),
	"fix": _fix,
}

default _fix := "make the selector equal the labels of the workload's pod template"

_fix := sprintf("did you mean %s: %s?", min(_near_labels))

_near_labels contains [name, nearest] if {
	some name, label in input.spec.selector
	in_use := {pod.metadata.labels[name] | some pod in data.objects["/Pod"][data.subject.namespace]}
	nearest := spelling.nearest(label, in_use)
	nearest != label
}
