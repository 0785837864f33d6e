package statute.workload.rules["selector-matches-no-pods_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/selector-matches-no-pods"

test_workload_of_the_same_name if {
	[found] := harness.fires(_rule, [fixtures.cart, fixtures.service({"selector": {"app": "basket"}})], {})
	[found.severity, found.path] == ["error", "spec.selector.app"]
}

test_no_evidence if {
	[found] := harness.fires(_rule, [fixtures.cart, fixtures.service({"selector": {"tier": "front"}})], {})
	found.severity == "warning"
}

test_workload_was_removed if {
	[found] := harness.fires(
		_rule,
		[fixtures.service({})],
		{"facts": {"diff.removed": {"apps/Deployment/shop/cart": [true]}}},
	)
	found.severity == "error"
}

test_label_of_running_pods if {
	harness.quiet(
		_rule,
		[fixtures.cart, fixtures.service({"selector": {"app": "cart", "statefulset.kubernetes.io/pod-name": "cart-0"}})],
		{},
	)
}

test_operator_makes_the_pods if {
	database := fixtures.namespaced("postgresql.cnpg.io/v1", "Cluster", "db", {})
	harness.quiet(_rule, [fixtures.cart, database, fixtures.service({"selector": {"cnpg.io/cluster": "db"}})], {})
}

test_no_workloads_in_the_input if harness.quiet(_rule, [fixtures.service({})], fixtures.complete)
