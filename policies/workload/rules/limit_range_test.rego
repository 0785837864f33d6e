package statute.workload.rules["limit-range_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/limit-range"

_range(item) := fixtures.namespaced(
	"v1",
	"LimitRange",
	"sizes",
	{"spec": {"limits": [object.union({"type": "Container"}, item)]}},
)

_asking(resources) := fixtures.deployment({"resources": resources}, {})

test_above_the_most if {
	[found] := harness.fires(_rule, [_asking({"limits": {"memory": "2Gi"}}), _range({"max": {"memory": "1Gi"}})], {})
	found.path == "spec.template.spec.containers[0].resources.limits.memory"
}

test_request_above_the_default_limit if {
	harness.fires(_rule, [_asking({"requests": {"cpu": 1}}), _range({"default": {"cpu": "500m"}})], {})
}

test_defaults_fill_in if {
	harness.quiet(_rule, [fixtures.cart, _range({"min": {"cpu": "100m"}, "max": {"cpu": 0.1}})], {})
}

test_variable if {
	harness.quiet(_rule, [_asking({"limits": {"cpu": "${CPU}"}}), _range({"type": "Pod", "max": {"cpu": 1}})], {})
}
