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

parameters := {"makers": {
	"description": "For each GROUP/Kind, the objects that its operator creates. Replaces the built-in rows for that kind.",
	"type": "object",
	"default": {},
	"propertyNames": {"pattern": `^[a-z0-9-]+(\.[a-z0-9-]+)+/[A-Za-z0-9]+$`},
	"additionalProperties": {"type": "array", "items": {
		"type": "object",
		"additionalProperties": false,
		"required": ["kind", "names"],
		"properties": {
			"kind": {"type": "string", "pattern": `^[a-z0-9.-]*/[A-Za-z0-9]+$`},
			"names": _texts,
			"each": {"type": "string"},
			"if": {"type": "string"},
			"annotated": _texts,
			"everywhere": {"type": "boolean"},
			"keys": _texts,
			"keysFrom": _texts,
			"moreKeysIf": _texts,
		},
	}},
}}

_texts := {"type": "array", "items": {"type": "string"}}

stages := [
	{"name": "name", "kinds": _named},
	{"name": "hashed", "kinds": ["/ConfigMap", "/Secret"]},
	{"name": "maker", "kinds": sort(object.keys(makers.table))},
	{"name": "own_maker", "needs": ["name"], "kinds": ["*.*/*"], "named_in": "core.own_makers"},
	{"name": "workload", "kinds": sort(object.keys(workloads.template_paths))},
]

# What a reference may name. A group with a dot covers every custom resource.
_named := [
	"/ConfigMap", "/Namespace", "/PersistentVolume", "/PersistentVolumeClaim", "/Secret", "/Service", "/ServiceAccount",
	"apps/DaemonSet", "apps/Deployment", "apps/StatefulSet", "batch/CronJob", "batch/Job",
	"*.*/*",
]
