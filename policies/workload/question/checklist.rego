# METADATA
# description: The steps from a workload's manifest to a Pod that gets requests, for `statute explain`.
package statute.workload.question.checklist

import data.statute.core.pods
import data.statute.core.workloads
import data.statute.lib.kube
import data.statute.workload.model.selection

answer := array.concat([_written(step) | some step in _steps], [_services_step]) if {
	workloads.template_paths[input.kind]
	_is_predicted
}

_is_predicted if data.facts["workload.manifests"][input.id]

_is_predicted if data.facts["workload.causes"][input.id]

# A step is unknown if the workload names an object of its `kinds` that is only taken to exist.
_steps := [
	{
		"title": "Its Pods are created",
		"rules": ["service-account-not-found", "class-not-found", "pod-security", "limit-range", "quota-exceeded"],
		"kinds": {"/ServiceAccount", "node.k8s.io/RuntimeClass", "scheduling.k8s.io/PriorityClass"},
	},
	{
		"title": "Their claims exist",
		"rules": ["claim-not-found"],
		"kinds": {"/PersistentVolumeClaim", "storage.k8s.io/StorageClass"},
	},
	{"title": "A Node can take them", "rules": ["unschedulable"], "needs_nodes": true},
	{
		"title": "Their volumes mount and their containers start",
		"rules": ["config-not-found", "key-not-found", "runs-as-root"],
		"kinds": {"/ConfigMap", "/Secret"},
	},
	{"title": "Their probes name ports that they have", "rules": ["probe-port"]},
]

_written(step) := object.union(
	{"title": step.title, "checks": [{"on": input.id, "rules": _rules(step)}]},
	_unverified(step),
)

# For an object of a cluster, the cause is in its readiness finding.
_rules(step) := ["readiness/failed", "readiness/in-progress"] if {
	trim_prefix(_cause.rule, "workload/") in step.rules
} else := [concat("/", ["workload", rule]) | some rule in step.rules]

_cause := found if {
	id := input.id
	found := data.facts["workload.causes"][id][0]
}

_unverified(step) := {"unknown": true, "note": "the input holds no Node"} if {
	step.needs_nodes
	not data.facts["workload.nodes"].all
} else := {"unknown": true, "note": "it names objects that are not in the input, and are taken to exist"} if {
	some kind in _assumed_kinds
	kind in step.kinds
} else := {"unknown": true} if {
	_cause
} else := {}

_assumed_kinds := [kind | some kind in data.facts["workload.assuming"][input.id]]

_services_step := object.union(
	{
		"title": "The Services that select it reach its ports",
		"checks": [{"on": id, "rules": ["workload/target-port"]} | some id in _services],
	},
	_without_services,
)

default _without_services := {}

_without_services := {"unknown": true, "note": "no Service of the input selects it"} if _services == []

_services := [kube.id("/Service", input.namespace, name) |
	labels := kube.labels(pods.template(data.objects[input.kind][input.namespace][input.name]))
	some name, service in data.objects["/Service"][input.namespace]
	wanted := selection.in_templates(service.spec.selector)
	wanted != {}
	object.subset(labels, wanted)
]
