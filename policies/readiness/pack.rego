# METADATA
# title: Readiness
# description: Says whether an observed object is ready, from the status that its controller wrote.
package statute.readiness

import data.statute.readiness.model.operators

stages := [{
	"name": "state", "needs": ["workload/cause"],
	"kinds": ["*/*"], "named_in": "observed", "must": "readiness",
}]

parameters := {
	"mode": {
		"description": "`kstatus` gives that library's answer exactly; `extended` also reads what operators write.",
		"enum": ["extended", "kstatus"],
		"default": "extended",
	},
	"rows": {
		"description": "For each GROUP/Kind, what must hold before it is Current. Replaces a built-in row.",
		"type": "object",
		"default": {},
		"propertyNames": {"pattern": `^[a-z0-9.*-]*/[A-Za-z0-9*]+$`},
		"additionalProperties": {
			"type": "object",
			"additionalProperties": false,
			"properties": {
				"when": {"type": "string"},
				"present": {"type": "array", "items": {"type": "string"}},
				"conditions": {"type": "array", "items": {"type": "string"}},
				"unless": {"type": "array", "items": {"type": "string"}},
				"fields": {"type": "object", "additionalProperties": {"type": "array", "minItems": 1}},
				"failed": {"type": "object", "additionalProperties": {"type": "array", "minItems": 1}},
				"equal": {"type": "object", "additionalProperties": {"type": "string"}},
			},
		},
	},
}

reads := (_built_in | _without_a_row) | {kind |
	some kind, _ in operators.rows
	not contains(kind, "*")
}

_built_in := {
	"/Node",
	"/PersistentVolumeClaim",
	"/Pod",
	"/Service",
	"apiextensions.k8s.io/CustomResourceDefinition",
	"apiregistration.k8s.io/APIService",
	"apps/DaemonSet",
	"apps/Deployment",
	"apps/ReplicaSet",
	"apps/StatefulSet",
	"batch/Job",
	"storage.k8s.io/StorageClass",
}

# Kinds that are evaluated in code, or whose row is for a whole group.
_without_a_row := {
	"argoproj.io/Rollout",
	"gateway.networking.k8s.io/BackendTLSPolicy",
	"gateway.networking.k8s.io/GRPCRoute",
	"gateway.networking.k8s.io/Gateway",
	"gateway.networking.k8s.io/HTTPRoute",
	"operator.knative.dev/KnativeEventing",
	"operator.knative.dev/KnativeServing",
	"route.openshift.io/Route",
	"serving.knative.dev/Service",
}
