package statute.gateway.rules["route-shadowed_test"]

import data.harness
import data.statute.gateway.model.fixtures_test as make

_rule := "gateway/route-shadowed"

_matching(name, match) := make.renamed(make.route({"rules": [{"matches": [match]}]}), name)

_prefix(path) := {"path": {"value": path}}

_header(name) := {"headers": [{"name": name, "value": "1"}]}

test_younger_route if {
	routes := [make.created(_matching("a", _prefix("/v2/")), 2), make.created(_matching("b", _prefix("/v2")), 1)]
	[found] := harness.fires(_rule, array.concat([make.standard, make.edge], routes), {})
	[found.resource.name, found.path] == ["a", "spec.rules[0].matches[0]"]
	startswith(found.message, "HTTPRoute shop/b ")
}

test_header_names_ignore_case if {
	harness.fires(_rule, [make.envoy, make.edge, _matching("a", _header("X-A")), _matching("b", _header("x-a"))], {})
}

test_no_matches_is_the_root if harness.fires(_rule, make.healthy(make.envoy, [_matching("z", _prefix("/"))]), {})

test_second_tcp_route if {
	route := make.route_of("TCPRoute", {})
	[found] := harness.fires(_rule, [make.envoy, make.gateway([make.tcp]), route, make.renamed(route, "z")], {})
	found.resource.name == "z"
}

test_other_match if harness.quiet(_rule, make.healthy(make.envoy, [_matching("z", _header("x-a"))]), {})

test_other_hostname if {
	other := make.renamed(make.route({"hostnames": ["example.com"]}), "z")
	harness.quiet(_rule, make.healthy(make.envoy, [other]), {})
}

test_same_hostname if {
	routes := [make.renamed(make.route({"hostnames": ["example.com"]}), name) | some name in ["a", "z"]]
	[found] := harness.fires(_rule, array.concat([make.envoy, make.edge], routes), {})
	found.resource.name == "z"
}

test_hostname_that_the_other_takes_from_the_listener[case] if {
	gateway := make.gateway([{"name": "http", "protocol": "HTTP", "port": 80, "hostname": "a.example.com"}])
	named := make.renamed(make.route({"hostnames": ["a.example.com"]}), "z")
	some case, wanted in {"none": [], "wildcard": ["*.example.com"]}
	[found] := harness.fires(_rule, [make.envoy, gateway, make.route({"hostnames": wanted}), named], {})
	found.resource.name == "z"
}

test_route_does_not_shadow_itself if {
	harness.quiet(_rule, [make.envoy, make.edge, make.route({"rules": [{}, {}]})], {})
}

test_httproute_shadows_an_older_grpcroute if {
	older := make.created(make.renamed(make.route_of("GRPCRoute", {}), "rpc"), 1)
	[found] := harness.fires(_rule, make.healthy(make.envoy, [older]), {})
	found.resource.kind == "GRPCRoute"
}
