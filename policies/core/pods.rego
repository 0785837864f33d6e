# METADATA
# description: Finds Pods and pod templates by their labels.
package statute.core.pods

import data.statute.core.workloads
import data.statute.lib.kube

# METADATA
# description: The pod template of a workload, or the Pod itself.
template(obj) := object.get(obj, workloads.template_paths[kube.kind_of(obj)], {})

# METADATA
# description: The key under which the workloads that have a label are published.
label_key(namespace, name, label) := sprintf("%s %s=%v", [namespace, name, label])

# METADATA
# description: |
#   The workloads and Pods of a namespace that have all of some labels, each with its
#   `kind`, `namespace`, `name` and its Pods' `labels`. No labels select nothing.
selected(namespace, labels) := [workload |
	wanted := {name: label | some name, label in labels; label != null}
	[_, rarest] := min({[count(_labelled(key)), key] |
		some name, label in wanted
		key := label_key(namespace, name, label)
	})
	some workload in _labelled(rarest)
	object.filter(workload.labels, wanted) == wanted
]

_labelled(key) := found if {
	found := data.facts["core.pod_labels"][key]
} else := []

# METADATA
# description: Whether the input holds a workload or a Pod of a namespace.
any_in(namespace) if data.facts["core.workload_namespaces"][namespace][0]

# METADATA
# description: Whether the input holds Pods of a namespace, and not only templates, as a dump of a cluster does.
listed_in(namespace) if data.facts["core.pod_namespaces"][namespace][0]
