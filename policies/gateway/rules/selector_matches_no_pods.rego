# METADATA
# title: Backend Service selects no Pods
# description: >-
#   Its selector matches no Pod and no pod template. It is checked if the input holds Pods of that namespace, or
#   is complete and the Service is observed.
# custom:
#   severity: error
#   kinds: [Service]
#   live: true
package statute.gateway.rules["selector-matches-no-pods"]

import data.statute.core.reference
import data.statute.gateway.stage.unmatched_selector
import data.statute.lib.result
import data.statute.lib.spelling

report.unmatched_selector contains result.violation(rego.metadata.chain(), finding) if {
	finding := {
		"path": ["spec", "selector"],
		"related": [unmatched_selector.route],
		"compared": input.spec.selector,
		"message": sprintf("no Pod or pod template in namespace %s has the labels %s, so %s has nowhere to send requests", [
			data.subject.namespace,
			concat(",", {sprintf("%s=%v", [name, label]) | some name, label in input.spec.selector}),
			reference.label(unmatched_selector.route),
		]),
		"fix": _fix,
	}
}

default _fix := "make the selector equal the labels of the workload's pod template"

_fix := sprintf("did you mean %s: %s?", min(_near_labels))

_near_labels contains [name, nearest] if {
	some name, label in input.spec.selector
	in_use := {pod.metadata.labels[name] | some pod in data.objects["/Pod"][data.subject.namespace]}
	nearest := spelling.nearest(label, in_use)
	nearest != label
}
