package statute.gateway.rules["rule-invalid_test"]

import data.harness
import data.statute.gateway.model.fixtures_test as make

_rule := "gateway/rule-invalid"

_path(class, route) := found.path if [found] := harness.fires(_rule, [class, make.edge, route, make.web], {})

_pattern(text) := make.route({"rules": [{"matches": [{"path": {"type": "RegularExpression", "value": text}}]}]})

_redirect(settings) := {"type": "RequestRedirect", "requestRedirect": settings}

_set_host := make.filtering([{
	"type": "RequestHeaderModifier",
	"requestHeaderModifier": {"set": [{"name": "Host", "value": "example.com"}]},
}])

test_lookahead if _path(make.standard, _pattern("/(?!admin)")) == "spec.rules[0].matches[0].path.value"

test_rewrite_to_an_address if {
	route := make.filtering([{"type": "URLRewrite", "urlRewrite": {"hostname": "10.0.0.1"}}])
	_path(make.standard, route) == "spec.rules[0].filters[0].urlRewrite.hostname"
}

test_host_header if {
	_path(make.envoy, _set_host) == "spec.rules[0].filters[0].requestHeaderModifier.set[0].name"
	harness.quiet(_rule, [make.standard, make.edge, _set_host], {})
}

test_missing_filter if {
	ref := {"group": "gateway.envoyproxy.io", "kind": "HTTPRouteFilter", "name": "teapot"}
	route := make.filtering([{"type": "ExtensionRef", "extensionRef": ref}])
	_path(make.envoy, route) == "spec.rules[0].filters[0].extensionRef.name"
}

test_tcp_route_with_two_rules if {
	route := make.route_of("TCPRoute", {"rules": [{"backendRefs": [make.to_web]}, {"backendRefs": [make.to_web]}]})
	make.fired([make.envoy, make.gateway([make.tcp]), route, make.web], {}) == ["rule-invalid"]
	harness.quiet(_rule, [make.standard, make.gateway([make.tcp]), route, make.web], {})
}

test_sound_pattern if harness.quiet(_rule, [make.envoy, make.edge, _pattern("/v[0-9]+")], {})

test_redirect_with_defaults if {
	harness.quiet(_rule, [make.envoy, make.edge, make.route({"rules": [{"filters": [_redirect({})]}]})], {})
}

test_no_rules if harness.quiet(_rule, [make.envoy, make.edge, json.remove(make.site, ["spec/rules"])], {})

test_pcre_is_up_to_an_unknown_controller if {
	route := make.route({"rules": [{"matches": [{"path": {"type": "RegularExpression", "value": "/(?!admin).*"}}]}]})
	severities := [harness.fires(_rule, [class, make.edge, route], {})[0].severity |
		some class in [make.standard, make.envoy]
	]
	severities == ["warning", "error"]
}

test_mirror_before_a_direct_response if {
	ref := {"group": "gateway.envoyproxy.io", "kind": "HTTPRouteFilter", "name": "teapot"}
	route := make.filtering([
		{"type": "RequestMirror", "requestMirror": {"backendRef": make.to_web}},
		{"type": "ExtensionRef", "extensionRef": ref},
	])
	teapot := make.of_envoy(ref.kind, ref.name, {"directResponse": {"statusCode": 418}})
	harness.fires(_rule, [make.envoy, make.edge, route, make.web, teapot], {})[0].path == "spec.rules[0].filters[0].type"
}
