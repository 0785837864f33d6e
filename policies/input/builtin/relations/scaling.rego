# METADATA
# description: Rules across the fields of a HorizontalPodAutoscaler.
package statute.input.builtin.relations.scaling

import data.statute.input.builtin.field
import data.statute.lib.value

# METADATA
# description: Where a cluster allows no replicas at all, it needs a metric that does not come from the Pods.
scale_to_zero(spec) := [field.broken(["minReplicas"], said, "set it to 1 or more") |
	spec.minReplicas == 0
	{metric.type | some metric in value.list(spec, "metrics")} & {"Object", "External"} == set()
	said := "minReplicas may be 0 only with an Object or External metric"
]

# METADATA
# description: A target is looked up in its API group. Of what can be scaled, only a ReplicationController has none.
target_group(target) := [field.given(fault, target) |
	field.text(target, "kind") != "ReplicationController"
	not regex.match(`^[^/]+/[^/]*$`, field.text(target, "apiVersion"))
	said := "scaleTargetRef needs an apiVersion with a group"
	fault := field.broken(["apiVersion"], said, "write the target's own apiVersion, such as apps/v1")
]
