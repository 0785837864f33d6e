package statute.workload.rules["backend-port_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/backend-port"

test_target_port_for_port if {
	[found] := harness.fires(_rule, [fixtures.ingress("cart", {"name": "web"}, {}), fixtures.service({})], {})
	found.fix == "that is its targetPort; use its port, 80"
}

test_by_name if harness.quiet(_rule, [fixtures.ingress("cart", {"name": "http"}, {}), fixtures.service({})], {})
