# METADATA
# description: Sums up an EndpointSlice for its backend.
package statute.gateway.stage.slice

import data.statute.gateway.model.endpoints
import data.statute.lib.kube
import data.statute.lib.value

_backend_labels := {
	"kubernetes.io/service-name": "/Service",
	"multicluster.kubernetes.io/service-name": "multicluster.x-k8s.io/ServiceImport",
}

facts contains {"index": "gateway.slices", "key": id, "value": _summary} if {
	some label, kind in _backend_labels
	id := kube.id(kind, data.subject.namespace, input.metadata.labels[label])
}

_addressed := [endpoint | some endpoint in value.list(input, "endpoints"); value.list(endpoint, "addresses") != []]

_unready := [endpoint | some endpoint in _addressed; endpoint.conditions.ready == false]

_summary := {
	"name": data.subject.name,
	"ports": {endpoints.port_key(port) | some port in value.list(input, "ports")},
	"addressed": _addressed != [],
	"ready": count(_unready) < count(_addressed),
	"unready_pods": {name | some endpoint in _unready; name := value.text(endpoint.targetRef, "name")},
}
