package statute.gateway.rules["oidc-path-not-served_test"]

import data.harness
import data.statute.gateway.model.fixtures_test as make

_rule := "gateway/oidc-path-not-served"

_route(name, prefix) := make.renamed(make.route(spec), name) if {
	spec := {"hostnames": ["example.com"], "rules": [{"matches": [{"path": {"value": prefix}}]}]}
}

_login(name, oidc) := make.policy("SecurityPolicy", name, make.target("HTTPRoute", name), {"oidc": oidc})

_with(oidc, more) := array.concat([make.envoy, make.edge, _route("site", "/staff"), _login("site", oidc)], more)

test_default_callback if {
	[found] := harness.fires(_rule, _with({}, []), {})
	[found.severity, found.path] == ["error", "spec.oidc.redirectURL"]
}

test_logout if {
	[found] := harness.fires(_rule, _with({"redirectURL": "https://example.com/staff/done", "logoutPath": "/bye"}, []), {})
	[found.severity, found.path] == ["warning", "spec.oidc.logoutPath"]
}

test_callback_on_another_host if {
	harness.fires(_rule, _with({"redirectURL": "https://login.example.com/done"}, []), {})[0].severity == "warning"
}

test_served if {
	harness.quiet(_rule, _with({"redirectURL": "%REQ(x-forwarded-proto)%://%REQ(:authority)%/staff/done"}, []), {})
}

test_another_route_must_have_a_policy if {
	harness.fires(_rule, _with({}, [_route("callback", "/oauth2")]), {})
	harness.quiet(_rule, _with({}, [_route("callback", "/oauth2"), _login("callback", {})]), {})
}
