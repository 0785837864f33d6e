# METADATA
# description: Publishes what the scheduler looks at. A Node without a capacity is only a patch of one.
package statute.workload.stage.node

import data.statute.lib.kube
import data.statute.lib.value
import data.statute.workload.model.quantity

facts contains {"index": "workload.nodes", "key": "all", "value": node} if {
	node := {
		"name": data.subject.name,
		"labels": kube.labels(input),
		"taints": array.concat(_cordon, [taint | some taint in input.spec.taints; is_string(taint.key)]),
		"allocatable": quantity.amounts(object.union(value.map(input.status, "capacity"), _allocatable)),
	}
	node.allocatable != {}
}

_allocatable := value.map(input.status, "allocatable")

_cordon := [{"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"} | input.spec.unschedulable == true]
