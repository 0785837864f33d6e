package statute.workload.rules["not-in-input_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/not-in-input"

test_secrets_fold_into_one_info if {
	other := object.union(fixtures.reading("mail", "a"), {"metadata": {"name": "post"}})
	[found] := harness.fires(_rule, [fixtures.reading("db", "a"), other], {})
	[found.severity, count(found.related)] == ["info", 2]
	harness.quiet("workload/config-not-found", [other], {})
}

test_name_that_two_workloads_agree_on if {
	cart := fixtures.deployment({}, {"serviceAccountName": "team"})
	documents := [cart, object.union(cart, {"metadata": {"name": "post"}})]
	harness.fires(_rule, documents, {})
	harness.quiet("workload/service-account-not-found", documents, {})
}

test_generated if harness.quiet(_rule, [fixtures.reading("db", "a"), fixtures.external_secret({})], {})
