package statute.workload.rules["class-not-found_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/class-not-found"

_claim := fixtures.namespaced("v1", "PersistentVolumeClaim", "data", {"spec": {"storageClassName": "fast"}})

test_each_class if {
	workload := fixtures.deployment({}, {"priorityClassName": "high", "runtimeClassName": "kata"})
	ingress := fixtures.ingress("cart", {"number": 80}, {"ingressClassName": "nginx"})
	count(harness.fires(_rule, [workload, _claim, ingress], fixtures.complete)) == 4
}

test_platform_may_provide_it if {
	harness.quiet(_rule, [_claim, fixtures.deployment({}, {"priorityClassName": "high"})], {})
}

test_built_in_or_bound_by_name if {
	volume := fixtures.global("v1", "PersistentVolume", "disk", {"spec": {"storageClassName": "fast"}})
	harness.quiet(
		_rule,
		[_claim, volume, fixtures.deployment({}, {"priorityClassName": "system-node-critical"})],
		fixtures.complete,
	)
}

test_cause_of_a_pending_claim if {
	[found] := harness.fires(
		"readiness/in-progress",
		[object.union(_claim, {"status": {"phase": "Pending"}})],
		fixtures.complete,
	)
	contains(found.message, "StorageClass fast does not exist")
}
