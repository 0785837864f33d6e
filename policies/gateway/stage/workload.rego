# METADATA
# description: Publishes Pods' labels for Services to select, and the health of Envoy Gateway's own workloads.
package statute.gateway.stage.workload

import data.statute.gateway.model.proxy
import data.statute.lib.kube
import data.statute.lib.value

facts contains {"index": "gateway.pod_labels", "key": key, "value": _pod_labels} if {
	some name, label in _pod_labels
	key := sprintf("%s %s=%v", [data.subject.namespace, name, label])
}

# A chart's test Pod is no sign that the namespace's other Pods are in the input.
facts contains {"index": "gateway.pod_namespaces", "key": data.subject.namespace, "value": true} if {
	input.kind == "Pod"
	not input.metadata.annotations["helm.sh/hook"]
}

facts contains {"index": "gateway.proxies", "key": proxy.owner(kube.labels(input)), "value": _health}

facts contains {"index": "gateway.controllers", "key": data.subject.namespace, "value": _health} if {
	input.metadata.labels["control-plane"] == "envoy-gateway"
	input.kind in {"Deployment", "Pod"}
}

_pod_labels := kube.labels(input) if {
	input.kind == "Pod"
} else := kube.labels(input.spec.jobTemplate.spec.template) if {
	input.kind == "CronJob"
} else := kube.labels(input.spec.template)

# A manifest that was never applied is neither up nor down.
_health := {
	"kind": input.kind,
	"namespace": data.subject.namespace,
	"name": data.subject.name,
	"available": _available,
} if {
	_observed
}

_observed if data.facts.observed[data.subject.id]

default _available := false

_available if {
	some field in ["availableReplicas", "numberAvailable"]
	is_number(input.status[field])
	input.status[field] > 0
}

_available if {
	some found in value.list(input.status, "conditions")
	found.type == "Ready"
	found.status == "True"
}
