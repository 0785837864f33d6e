package statute.gateway.rules["not-modelled_test"]

import data.harness
import data.statute.gateway.model.fixtures_test as make

_rule := "gateway/not-modelled"

test_each_gap_is_one_note if {
	every obj in [
		make.of_envoy("EnvoyProxy", "a", {"telemetry": {"accessLog": {"settings": [{"matches": ["response.code > 1"]}]}}}),
		make.of_envoy("EnvoyPatchPolicy", "a", {}),
		make.attaching({"group": "", "kind": "Service"}),
		make.attaching({"group": "networking.istio.io", "kind": "Gateway"}),
		make.gateway([{"name": "mesh", "protocol": "HBONE", "port": 15008}]),
	] {
		make.fired([make.standard, obj], make.complete) == ["not-modelled"]
	}
}

test_waypoint_is_not_shown_as_refused if {
	waypoint := make.gateway([{"name": "mesh", "protocol": "HBONE", "port": 15008}])
	shown := harness.resource("Gateway", waypoint.metadata.name, [make.standard, waypoint], make.complete).glance
	shown.text == "uses what only its controller can check"
}

test_lua if {
	policy := make.policy("EnvoyExtensionPolicy", "a", make.on_site, {"lua": [{"type": "Inline", "inline": "end"}]})
	[found] := harness.fires(_rule, make.healthy(make.envoy, [policy]), {})
	[found.severity, found.path] == ["info", "spec.lua[0]"]
}

test_delegation_resolves if {
	documents := [make.standard, make.edge, make.sending({"group": make.api, "kind": "HTTPRoute", "name": "*"})]
	make.fired(documents, make.complete) == ["not-modelled"]
	"ResolvedRefs=True/ResolvedRefs" in make.route_conditions(documents)
}

test_backend_without_a_type if {
	backend := make.of_envoy("Backend", "a", {"endpoints": [{"ip": {"address": "10.0.0.1", "port": 80}}]})
	harness.quiet(_rule, make.healthy(make.envoy, [backend]), {})
}

test_wide_route if {
	listeners := [{"name": sprintf("l%d", [port]), "protocol": "HTTP", "port": port} | some port in numbers.range(1, 33)]
	rules := [{"matches": [{"path": {"type": "Exact", "value": sprintf("/%d", [i])}} | some i in numbers.range(1, 128)]}]
	[found] := harness.fires(_rule, [make.envoy, make.gateway(listeners), make.route({"rules": rules})], {})
	found.key == "wide"
}
