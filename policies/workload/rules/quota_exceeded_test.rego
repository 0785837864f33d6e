package statute.workload.rules["quota-exceeded_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/quota-exceeded"

_quota(spec) := fixtures.namespaced("v1", "ResourceQuota", "team", {"spec": spec})

_large := fixtures.deployment({"resources": {"limits": {"cpu": 2}}}, {})

test_too_large if {
	[found] := harness.fires(_rule, [_large, _quota({"hard": {"requests.cpu": "1500m"}})], {})
	contains(found.message, "allows 1500m of requests.cpu in all, but one Pod has 2")
}

test_not_specified if harness.fires(_rule, [fixtures.cart, _quota({"hard": {"limits.memory": "8Gi"}})], {})

test_fits if harness.quiet(_rule, [_large, _quota({"hard": {"cpu": 2, "pods": 1, "services": 0}})], {})

test_other_scope if harness.quiet(_rule, [_large, _quota({"hard": {"cpu": 1}, "scopes": ["Terminating"]})], {})
