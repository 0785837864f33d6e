package statute.gateway.rules["blocked-by-network-policy_test"]

import data.harness

_rule := "gateway/blocked-by-network-policy"

_object(api_version, kind, spec) := {
	"apiVersion": api_version, "kind": kind,
	"metadata": {"name": "web", "namespace": "shop"}, "spec": spec,
}

_api := "gateway.networking.k8s.io/v1"

_with(rules) := [
	_object(_api, "GatewayClass", {"controllerName": "gateway.envoyproxy.io/gatewayclass-controller"}),
	_object(_api, "Gateway", {"gatewayClassName": "web", "listeners": [{"name": "a", "port": 80, "protocol": "HTTP"}]}),
	_object(
		_api,
		"HTTPRoute",
		{"parentRefs": [{"name": "web"}], "rules": [{"backendRefs": [{"name": "web", "port": 80}]}]},
	),
	_object("v1", "Service", {"selector": {"app": "web"}, "ports": [{"port": 80, "targetPort": "http"}]}),
	_object("apps/v1", "Deployment", {"template": {
		"metadata": {"labels": {"app": "web"}},
		"spec": {"containers": [{"name": "a", "ports": [{"name": "http", "containerPort": 8080}]}]},
	}}),
	_object("networking.k8s.io/v1", "NetworkPolicy", {"podSelector": {}, "ingress": rules}),
]

_from(label, name) := [{"namespaceSelector": {"matchLabels": {label: name}}}]

_envoy := _from("kubernetes.io/metadata.name", "envoy-gateway-system")

test_own_namespace_only if {
	[found] := harness.fires(_rule, _with([{"from": [{"podSelector": {}}]}]), {"complete": true})
	[found.severity, found.path] == ["error", "spec.ingress"]
}

test_services_port_for_the_pods if harness.fires(_rule, _with([{"from": _envoy, "ports": [{"port": 80}]}]), {})

test_let_in if harness.quiet(_rule, _with([{"from": _envoy, "ports": [{"port": 8080}]}]), {})

test_labels_that_are_not_known if harness.quiet(_rule, _with([{"from": _from("role", "edge")}]), {})
