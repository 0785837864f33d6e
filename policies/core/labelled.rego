# METADATA
# description: Finds objects of any kind by their labels.
package statute.core.labelled

import data.statute.lib.group
import data.statute.lib.kube
import data.statute.lib.value

# METADATA
# description: |
#   The names of the objects of a kind and namespace that a label selector may match. It still has to be tried on each.
candidates(kind, namespace, picker) := min({[count(names), names] |
	some wanted in _requirements(picker)
	names := {name | some label in wanted; some name in _index(kind, namespace)[label]}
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

# This is built only if a selector asks, and then shared by all in the namespace.
_index(kind, namespace) := group.by_key([[[key, label], name] |
	some name, found in data.objects[kind][namespace]
	some key, label in kube.labels(found)
])
