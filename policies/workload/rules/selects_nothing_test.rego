package statute.workload.rules["selects-nothing_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/selects-nothing"

_budget(app) := fixtures.namespaced(
	"policy/v1",
	"PodDisruptionBudget",
	"cart",
	{"spec": {"selector": {"matchLabels": {"app": app}}}},
)

_monitor(port) := fixtures.namespaced("monitoring.coreos.com/v1", "ServiceMonitor", "cart", {"spec": {
	"selector": {"matchLabels": {"app": "cart"}},
	"endpoints": [{"port": port}],
}})

_labelled := object.union(fixtures.service({}), {"metadata": {"labels": {"app": "cart"}}})

test_budget if harness.fires(_rule, [fixtures.cart, _budget("crat")], {})

test_monitor_selects_the_pods_labels if harness.fires(_rule, [fixtures.service({}), _monitor("http")], {})

test_monitor_port if harness.fires(_rule, [_labelled, _monitor("metrics")], {})

test_both_match if harness.quiet(_rule, [fixtures.cart, _budget("cart"), _labelled, _monitor("http")], {})
