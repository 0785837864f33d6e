package statute.fleet.rules["sync-unfinished_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/sync-unfinished"

_with(status) := object.union(make.repo({}), {"metadata": {"generation": 2}, "status": status})

test_job_runs if {
	[found] := harness.fires(_rule, [_with({"gitJobStatus": "InProgress"})], {})
	found.severity == "warning"
}

test_job_failed if {
	[found] := harness.fires(_rule, [_with({"gitJobStatus": "Failed"})], {})
	found.severity == "error"
}

test_old_generation if harness.fires(_rule, [_with({"gitJobStatus": "Current", "observedGeneration": 1})], {})

test_stalled_says_why if {
	harness.quiet(_rule, [_with({"gitJobStatus": "Failed", "conditions": [make.condition("Stalled", "True", "")]})], {})
}

test_current if harness.quiet(_rule, [_with({"gitJobStatus": "Current", "observedGeneration": 2})], {})

test_no_status if harness.quiet(_rule, [make.repo({})], {})
