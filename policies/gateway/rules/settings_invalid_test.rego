package statute.gateway.rules["settings-invalid_test"]

import data.harness
import data.statute.gateway.model.fixtures_test as make

_rule := "gateway/settings-invalid"

_group := "gateway.envoyproxy.io"

_backend(address) := make.of_envoy("Backend", "web", {"endpoints": [{"ip": {"address": address, "port": 80}}]})

_to_backend := make.sending({"group": _group, "kind": "Backend"})

_proxied(spec) := [
	make.envoy,
	make.with_spec(make.edge, {"infrastructure": {"parametersRef": {"group": _group, "kind": "EnvoyProxy", "name": "a"}}}),
	make.of_envoy("EnvoyProxy", "a", spec),
]

test_loopback_is_reported_on_the_backend_alone if {
	documents := [make.envoy, make.edge, _to_backend, _backend("127.0.0.1")]
	harness.fires(_rule, documents, {})[0].path == "spec.endpoints[0].ip.address"
	make.fired(documents, {}) == ["settings-invalid"]
	"ResolvedRefs=False/InvalidAddress" in make.route_conditions(documents)
}

test_refused_envoy_proxy_rejects_its_gateway if {
	documents := _proxied({"telemetry": {"accessLog": {"settings": [{"sinks": [{"type": "File"}]}]}}})
	harness.fires(_rule, documents, {})[0].severity == "error"
	"Accepted=False/InvalidParameters" in make.briefly(make.status("Gateway", "edge", documents))
}

test_collector_may_be_elsewhere if {
	provider := {"backendRefs": [{"name": "collector", "namespace": "monitoring", "port": 4317}]}
	harness.fires(_rule, _proxied({"telemetry": {"tracing": {"provider": provider}}}), {})[0].severity == "warning"
}

test_filters_in_a_cycle if {
	harness.fires(_rule, _proxied({"filterOrder": [{"name": "a", "before": "b"}, {"name": "a", "after": "b"}]}), {})
}

test_refused_filter_drops_its_rule if {
	ref := {"group": _group, "kind": "HTTPRouteFilter", "name": "a"}
	rewrite := {"path": {"type": "ReplaceRegexMatch", "replaceRegexMatch": {"pattern": "("}}}
	route := make.filtering([{"type": "ExtensionRef", "extensionRef": ref}])
	documents := [make.envoy, make.edge, route, make.web, make.of_envoy(ref.kind, "a", {"urlRewrite": rewrite})]
	make.fired(documents, {}) == ["settings-invalid"]
	"Accepted=False/UnsupportedValue" in make.route_conditions(documents)
}

test_sound_settings if {
	documents := array.concat(_proxied({"filterOrder": [{"name": "a", "before": "b"}]}), [_backend("10.0.0.1")])
	harness.quiet(_rule, documents, make.complete)
}

test_no_spec if harness.quiet(_rule, [object.remove(_backend(""), ["spec"])], make.complete)
