# METADATA
# description: Finds objects of any kind by their labels.
package statute.core.labelled

import data.statute.lib.value

# METADATA
# description: |
#   The names of the objects of a kind and namespace that a label selector may match. It still has to be tried on each.
candidates(kind, namespace, picker) := min({[count(names), names] |
	some wanted in _requirements(picker)
	names := {name | some pair in wanted; some name in data.facts["core.labels"][_key(kind, namespace, pair)]}
})[1] if {
	_requirements(picker) != set()
}

# regal ignore:use-object-keys
else := {name | some name, _ in data.objects[kind][namespace]}

# For each requirement that names values, the labels of which an object needs one.
_requirements(picker) := {{[key, label]} | some key, label in value.map(picker, "matchLabels")} | {labels |
	some expression in value.list(picker, "matchExpressions")
	expression.operator == "In"
	labels := {[expression.key, label] | some label in expression.values}
}

# METADATA
# scope: document
# description: The facts by which `candidates` finds the subject. Only Gateway API's kinds are picked by label.
default facts := []

facts := [{"index": "core.labels", "key": key, "value": data.subject.name} |
	some name, label in input.metadata.labels
	key := _key(data.subject.kind, data.subject.namespace, [name, label])
] if {
	startswith(data.subject.kind, "gateway.networking.")
}

_key(kind, namespace, [key, label]) := sprintf("%s/%s %v=%v", [kind, namespace, key, label])
