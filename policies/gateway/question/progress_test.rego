package statute.gateway.question.progress_test

import data.statute.gateway.question.ask_test

_gateway(programmed) := {
	"apiVersion": "gateway.networking.k8s.io/v1", "kind": "Gateway", "metadata": {"name": "edge"},
	"spec": {"gatewayClassName": "envoy", "listeners": [{"name": "http", "protocol": "HTTP", "port": 80}]},
	"status": {"conditions": [{"type": "Programmed", "status": programmed, "reason": "AddressNotAssigned"}]},
}

_route(conditions) := {
	"apiVersion": "gateway.networking.k8s.io/v1", "kind": "HTTPRoute", "metadata": {"name": "web", "generation": 2},
	"spec": {"parentRefs": [{"name": "edge"}]},
	"status": {"parents": [{"parentRef": {"name": "edge"}, "conditions": conditions}]},
}

_refused(generation) := [{
	"type": "Accepted", "status": "False", "reason": "NotAllowedByListeners",
	"observedGeneration": generation,
}]

_progress(documents) := ask_test.answer("progress", question, documents) if {
	kind := "gateway.networking.k8s.io/HTTPRoute"
	question := {"id": concat("/", [kind, "default/web"]), "kind": kind, "namespace": "default", "name": "web"}
}

test_refusal_is_a_failure if {
	found := _progress([_gateway("True"), _route(_refused(2))])
	contains(found.failing, "NotAllowedByListeners")
	found.causes == ["gateway.networking.k8s.io/Gateway/default/edge"]
}

test_refusal_of_an_older_generation_is_none if _progress([_gateway("True"), _route(_refused(1))]).failing == ""

test_waits_for_the_gateway if contains(_progress([_gateway("False"), _route([])]).waiting, "AddressNotAssigned")

test_no_conditions if {
	found := _progress([_gateway("True"), _route([])])
	[found.waiting, found.failing] == ["", ""]
}
