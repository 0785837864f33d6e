package statute.workload.rules["scale-target-not-found_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/scale-target-not-found"

test_wrong_kind if {
	[found] := harness.fires(_rule, [fixtures.cart, fixtures.autoscaler({"scaleTargetRef": {"kind": "StatefulSet"}})], {})
	found.severity == "error"
}

test_present if harness.quiet(_rule, [fixtures.cart, fixtures.autoscaler({})], fixtures.complete)
