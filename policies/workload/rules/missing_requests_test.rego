package statute.workload.rules["missing-requests_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/missing-requests"

_by(type) := fixtures.autoscaler({"metrics": [{
	"type": "Resource",
	"resource": {"name": "memory", "target": {"type": type}},
}]})

test_processor_by_default if harness.fires(_rule, [fixtures.cart, fixtures.autoscaler({})], {})

test_limit_stands_in if {
	harness.quiet(_rule, [fixtures.deployment({"resources": {"limits": {"memory": "1Gi"}}}, {}), _by("Utilization")], {})
}

test_absolute_value if harness.quiet(_rule, [fixtures.cart, _by("AverageValue")], {})
