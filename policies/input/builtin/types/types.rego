# METADATA
# description: |
#   The server's rules as tables, with a row for each type of map. A row may have:
#
#   - parts: the type of the map, or of the maps in the list, at each key.
#   - values: for each key, the name of a format, a set of words, or a `min` and `max`.
#     It holds for each item of a list.
#   - each_key, each_value: a format, for a map whose keys the user chooses.
#   - required, one_of, any_of, at_most_one: keys.
#   - unique: for each list, the key whose value may not repeat.
#   - needed_with, only_with: for each key, another and its values, where "" stands for its default.
#   - not_above: for each number, another that it may not exceed.
#
#   What no column can say is in statute.input.builtin.relations.
package statute.input.builtin.types

import data.statute.input.builtin.types.access
import data.statute.input.builtin.types.containers
import data.statute.input.builtin.types.meta
import data.statute.input.builtin.types.network
import data.statute.input.builtin.types.pods
import data.statute.input.builtin.types.scaling
import data.statute.input.builtin.types.storage
import data.statute.input.builtin.types.workloads

# METADATA
# description: The row of each type.
table := object.union_n([
	access.rows, containers.rows, meta.rows, network.rows,
	pods.rows, scaling.rows, storage.rows, workloads.rows,
])

# METADATA
# description: The type of each kind, by apiVersion.
kinds := {
	"v1": {
		"ConfigMap": "ConfigMap", "Namespace": "Namespace", "Pod": "Pod", "Secret": "Secret", "Service": "Service",
		"PersistentVolume": "PersistentVolume", "PersistentVolumeClaim": "Claim", "ServiceAccount": "Object",
	},
	"apps/v1": {
		"DaemonSet": "DaemonSet", "Deployment": "Deployment",
		"ReplicaSet": "ReplicaSet", "StatefulSet": "StatefulSet",
	},
	"autoscaling/v1": {"HorizontalPodAutoscaler": "Autoscaler"},
	"autoscaling/v2": {"HorizontalPodAutoscaler": "Autoscaler"},
	"batch/v1": {"CronJob": "CronJob", "Job": "Job"},
	"networking.k8s.io/v1": {"Ingress": "Ingress", "IngressClass": "Object", "NetworkPolicy": "NetworkPolicy"},
	"policy/v1": {"PodDisruptionBudget": "DisruptionBudget"},
	"rbac.authorization.k8s.io/v1": {
		"ClusterRole": "ClusterRole", "ClusterRoleBinding": "ClusterRoleBinding",
		"Role": "Role", "RoleBinding": "RoleBinding",
	},
	"storage.k8s.io/v1": {"StorageClass": "StorageClass"},
}
