# METADATA
# description: What a workload has made for its current spec. The Pods of an earlier one say nothing of this rollout.
package statute.readiness.model.owned

import data.statute.lib.kube

# METADATA
# description: Their ids, for an object of a GROUP/Kind.
current(kind, owner) := [kube.id(row.owns, owner.metadata.namespace, name) |
	row := _owners[kind]
	some name, other in data.objects[row.owns][owner.metadata.namespace]
	other.metadata.ownerReferences[_].uid == owner.metadata.uid
	not other.metadata.deletionTimestamp
	not _has_ended(other)
	_is_current(row, owner, other)
]

# The owner names its current `revision`, and what it made for that is `marked` with it.
_owners := {
	"apps/DaemonSet": {
		"owns": "/Pod",
		"revision": ["metadata", "annotations", "deprecated.daemonset.template.generation"],
		"marked": ["metadata", "labels", "pod-template-generation"],
	},
	"apps/Deployment": {"owns": "apps/ReplicaSet", "revision": _deployment_revision, "marked": _deployment_revision},
	"apps/ReplicaSet": {"owns": "/Pod"},
	"apps/StatefulSet": {
		"owns": "/Pod",
		"revision": ["status", "updateRevision"],
		"marked": ["metadata", "labels", "controller-revision-hash"],
	},
	"batch/Job": {"owns": "/Pod"},
}

_deployment_revision := ["metadata", "annotations", "deployment.kubernetes.io/revision"]

_is_current(row, _, _) if not row.revision

_is_current(row, owner, other) if _revision(owner, row.revision) == _revision(other, row.marked)

_revision(obj, path) := object.get(obj, path, "")

# Its owner replaces it, or counts it against a limit of its own.
_has_ended(pod) if pod.status.phase in {"Failed", "Succeeded"}
