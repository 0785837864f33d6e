package statute.workload.rules["pod-security_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/pod-security"

_namespace(labels) := fixtures.global("v1", "Namespace", "shop", {"metadata": {"labels": labels}})

_enforce := "pod-security.kubernetes.io/enforce"

test_baseline if {
	[found] := harness.fires(_rule, [fixtures.deployment({}, {"hostPID": true}), _namespace({_enforce: "baseline"})], {})
	found.path == "spec.template.spec.hostPID"
	contains(found.message, `"baseline:latest" (host namespaces)`)
}

test_plain_pod_meets_baseline if harness.quiet(_rule, [fixtures.cart, _namespace({_enforce: "baseline"})], {})

test_only_warned_of if {
	harness.quiet(_rule, [fixtures.cart, _namespace({"pod-security.kubernetes.io/warn": "restricted"})], {})
}
