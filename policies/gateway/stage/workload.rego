# METADATA
# description: Publishes the health of Envoy Gateway's own workloads.
package statute.gateway.stage.workload

import data.statute.gateway.model.proxy
import data.statute.lib.value

facts contains {"index": "gateway.proxies", "key": proxy.gateway_of(input.metadata.labels), "value": _health} if {
	input.metadata.labels["gateway.envoyproxy.io/owning-gateway-name"]
}

facts contains {"index": "gateway.controllers", "key": data.subject.namespace, "value": _health} if {
	input.metadata.labels["control-plane"] == "envoy-gateway"
	input.kind in {"Deployment", "Pod"}
}

# A manifest that was never applied is neither up nor down.
_health := {
	"kind": data.subject.kind,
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
