package statute.workload.rules["backend-not-found_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/backend-not-found"

test_missing if harness.fires(_rule, [fixtures.ingress("cart", {"number": 80}, {})], {})

test_an_action_is_no_service if {
	harness.quiet(_rule, [fixtures.ingress("cart", {"name": "use-annotation"}, {})], fixtures.complete)
}
