# METADATA
# title: What packs share
# description: |
#   Indexes names, Pod labels and generated objects for other packs. It has no rules, and
#   fetches nothing from a cluster: a pack lists in its own `reads` the kinds that it looks up.
package statute.core

import data.statute.core.makers
import data.statute.core.workloads

# It runs only for a pack that needs it.
triggers := []

stages := [
	{"name": "name", "kinds": _named},
	{"name": "maker", "kinds": sort(object.keys(makers.table))},
	{"name": "workload", "kinds": sort(object.keys(workloads.template_paths))},
]

# What a reference may name. A group with a dot covers every custom resource.
_named := [
	"/ConfigMap", "/PersistentVolumeClaim", "/Secret", "/Service", "/ServiceAccount",
	"apps/DaemonSet", "apps/Deployment", "apps/StatefulSet",
	"*.*/*",
]
