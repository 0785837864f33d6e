package statute.gateway.rules["hostname-shared_test"]

import data.harness
import data.statute.gateway.model.fixtures_test as make

_rule := "gateway/hostname-shared"

_with(class, spec) := [class, make.edge, make.route({"hostnames": ["example.com"]}), make.route_of("GRPCRoute", spec)]

test_same_hostname if {
	harness.fires(_rule, _with(make.standard, {"hostnames": ["example.com"]}), {})[0].path == "spec.hostnames[0]"
}

test_istio_serves_both if harness.quiet(_rule, _with(make.istio, {"hostnames": ["example.com"]}), {})

test_other_gateway if {
	harness.quiet(_rule, _with(make.standard, {"hostnames": ["example.com"], "parentRefs": [{"name": "other"}]}), {})
}

test_no_hostnames if harness.quiet(_rule, _with(make.standard, {}), {})
