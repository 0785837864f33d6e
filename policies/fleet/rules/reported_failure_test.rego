package statute.fleet.rules["reported-failure_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/reported-failure"

_counting(obj, summary) := object.union(obj, {"status": {"summary": summary}})

_short := {"desiredReady": 30, "ready": 27, "notReady": 3}

test_git_repo_alone if {
	repo := _counting(make.repo(make.everywhere), _short)
	[found] := harness.fires(_rule, [repo], {})
	found.message == "Fleet reports 27/30 deployments ready: 3 NotReady"
	found.severity == "warning"
	"fleet.cattle.io/BundleDeployment" in harness.resource("GitRepo", "shop", [repo], {}).glance.lacks
}

test_not_applied_is_an_error if {
	[found] := harness.fires(_rule, [_counting(make.local, {"desiredReady": 1, "errApplied": 1})], {})
	found.severity == "error"
}

test_only_the_healthy_deployments_are_there if {
	harness.fires(_rule, [_counting(make.repo(make.everywhere), _short), make.ready], {})
}

test_once_where_it_arises if {
	parents := [_counting(one, _short) | some one in [make.repo({}), make.bundle(make.everywhere), make.local]]
	[found] := harness.fires(_rule, parents, {})
	found.resource.kind == "Bundle"
}

test_a_deployment_says_why if {
	harness.quiet(_rule, [_counting(make.repo({}), _short), make.deployment("local", make.unready)], {})
}

test_all_ready_is_not_checked_either if {
	repo := _counting(make.repo({}), {"desiredReady": 2, "ready": 2})
	harness.quiet(_rule, [repo], {})
	harness.resource("GitRepo", "shop", [repo], {}).glance.health == "unknown"
}

test_no_status if harness.quiet(_rule, [make.repo({})], {})
