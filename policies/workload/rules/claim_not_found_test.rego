package statute.workload.rules["claim-not-found_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/claim-not-found"

_using(claim) := fixtures.deployment({}, {"volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": claim}}]})

test_missing if harness.fires(_rule, [_using("data")], {})

test_made_by_a_stateful_set if {
	maker := fixtures.namespaced(
		"apps/v1",
		"StatefulSet",
		"my-db",
		{"spec": {"volumeClaimTemplates": [{"metadata": {"name": "data"}}]}},
	)
	harness.quiet(_rule, [_using("data-my-db-0"), maker], fixtures.complete)
}
