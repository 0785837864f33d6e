package statute.workload.rules["ingress-conflict_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/ingress-conflict"

_ingress(name) := fixtures.ingress(name, {"number": 80}, {})

test_second_is_reported if {
	[found] := harness.fires(_rule, [_ingress("a"), _ingress("b")], {})
	found.resource.name == "b"
}

test_canary_or_other_class if {
	canary := fixtures.annotated(_ingress("b"), {"nginx.ingress.kubernetes.io/canary": "true"})
	harness.quiet(
		_rule,
		[_ingress("a"), canary, fixtures.annotated(_ingress("c"), {"kubernetes.io/ingress.class": "inner"})],
		{},
	)
}
