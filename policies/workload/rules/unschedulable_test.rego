package statute.workload.rules.unschedulable_test

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/unschedulable"

_node := fixtures.global(
	"v1",
	"Node",
	"a",
	{"metadata": {"labels": {"disk": "ssd"}}, "status": {"allocatable": {"cpu": "4"}}},
)

_tainted := object.union(_node, {"spec": {"taints": [{"key": "gpu", "effect": "NoSchedule"}]}})

test_selector if {
	[found] := harness.fires(_rule, [fixtures.deployment({}, {"nodeSelector": {"disk": "nvme"}}), _node], {})
	found.path == "spec.template.spec.nodeSelector.disk"
}

test_taint if harness.fires(_rule, [fixtures.cart, _tainted], {})

test_tolerated if {
	harness.quiet(_rule, [fixtures.deployment({}, {"tolerations": [{"operator": "Exists"}]}), _tainted], {})
}

test_no_nodes if harness.quiet(_rule, [fixtures.deployment({}, {"nodeSelector": {"disk": "nvme"}})], {})
