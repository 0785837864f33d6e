package statute.workload.rules["target-port_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/target-port"

_ports := [{"port": 80, "targetPort": "web"}, {"port": 90, "targetPort": "metrics"}]

test_other_ports_work if {
	[found] := harness.fires(_rule, [fixtures.cart, fixtures.service({"ports": _ports})], {})
	[found.severity, found.path] == ["warning", "spec.ports[1].targetPort"]
}

test_an_ingress_uses_it if {
	[found] := harness.fires(
		_rule,
		[fixtures.cart, fixtures.service({"ports": _ports}), fixtures.ingress("cart", {"number": 90}, {})],
		{},
	)
	found.severity == "error"
}

test_other_protocol if {
	harness.fires(
		_rule,
		[fixtures.cart, fixtures.service({"ports": [{"port": 80, "targetPort": "web", "protocol": "UDP"}]})],
		{},
	)
}

test_named_or_absent if {
	harness.quiet(_rule, [fixtures.cart, fixtures.service({"ports": [_ports[0], {"port": 81}]})], {})
}
