package statute.workload.rules["undeclared-port_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/undeclared-port"

test_port_stands_for_the_target if {
	[found] := harness.fires(_rule, [fixtures.cart, fixtures.service({"ports": [{"port": 80}]})], {})
	[found.severity, found.path] == ["info", "spec.ports[0].port"]
}

test_declared if {
	harness.quiet(_rule, [fixtures.cart, fixtures.service({"ports": [{"port": 80, "targetPort": 8080}]})], {})
}
