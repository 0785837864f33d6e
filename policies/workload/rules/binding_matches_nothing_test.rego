package statute.workload.rules["binding-matches-nothing_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/binding-matches-nothing"

_binding(role, account) := fixtures.namespaced("rbac.authorization.k8s.io/v1", "RoleBinding", "cart", {
	"roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": role},
	"subjects": [{"kind": "ServiceAccount", "name": account, "namespace": "shop"}],
})

test_role_and_account if count(harness.fires(_rule, [_binding("reader", "cart")], fixtures.complete)) == 2

test_built_in if harness.quiet(_rule, [_binding("system:auth-delegator", "default")], fixtures.complete)

test_no_evidence if harness.quiet(_rule, [_binding("reader", "cart")], {})
