package statute.workload.rules["runs-as-root_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/runs-as-root"

_pod := {"securityContext": {"runAsNonRoot": true, "runAsUser": 0}}

test_from_the_pod if {
	[found] := harness.fires(_rule, [fixtures.deployment({}, _pod)], {})
	found.path == "spec.template.spec.securityContext.runAsUser"
}

test_container_overrides if {
	harness.quiet(_rule, [fixtures.deployment({"securityContext": {"runAsNonRoot": false}}, _pod)], {})
}

test_no_user if harness.quiet(_rule, [fixtures.deployment({"securityContext": {"runAsNonRoot": true}}, {})], {})
