package statute.gateway.rules["redirect-loop_test"]

import data.harness
import data.statute.gateway.model.fixtures_test as make

_rule := "gateway/redirect-loop"

_to_https := {"filters": [{"type": "RequestRedirect", "requestRedirect": {"scheme": "https"}}]}

_with(spec, more) := array.concat(more, [
	make.envoy, make.gateway([make.plain, make.secure]), make.cert, make.web,
	make.route(object.union({"hostnames": ["example.com"], "rules": [_to_https]}, spec)),
])

test_on_both_listeners if {
	[found] := harness.fires(_rule, _with({}, []), {})
	[found.severity, found.path] == ["error", "spec.rules[0].filters[0].requestRedirect"]
}

test_no_hostnames if harness.fires(_rule, _with({"hostnames": []}, []), {})[0].severity == "warning"

test_only_on_http if harness.quiet(_rule, _with({"parentRefs": [{"name": "edge", "sectionName": "http"}]}, []), {})

test_only_with_a_header if {
	match := {"headers": [{"name": "x-forwarded-proto", "value": "http"}]}
	harness.quiet(_rule, _with({"rules": [object.union(_to_https, {"matches": [match]})]}, []), {})
}

test_another_route_gets_the_requests if {
	older := make.with_spec(make.attaching({"sectionName": "https"}), {"hostnames": ["example.com"]})
	harness.quiet(_rule, _with({}, [make.renamed(older, "app")]), {})
}
