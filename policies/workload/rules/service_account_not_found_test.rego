package statute.workload.rules["service-account-not-found_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/service-account-not-found"

test_missing if harness.fires(_rule, [fixtures.deployment({}, {"serviceAccountName": "cart"})], fixtures.complete)

test_only_a_warning_without_replicas if {
	idle := object.union(fixtures.deployment({}, {"serviceAccount": "cart"}), {"spec": {"replicas": 0}})
	[found] := harness.fires(_rule, [idle], fixtures.complete)
	found.severity == "warning"
}

test_default if harness.quiet(_rule, [fixtures.deployment({}, {"serviceAccountName": "default"})], fixtures.complete)
