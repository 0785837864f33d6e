# METADATA
# description: Gives each observed object its readiness.
package statute.readiness.stage.state

import data.statute.lib.kube
import data.statute.readiness.model.outcome

readiness := {"state": verdict.state, "message": verdict.message} if verdict := outcome.verdict

facts := [{"index": "readiness.assumed", "key": data.subject.id, "value": true}] if outcome.verdict.assumed

glance := {
	"text": concat(": ", [verdict.state, verdict.message]),
	"health": _health_of(verdict),
	"under": _owner,
} if {
	verdict := outcome.verdict
}

_health_of(verdict) := "unknown" if verdict.assumed

else := _health[verdict.state]

_health := {"Current": "ok", "InProgress": "warn", "Terminating": "warn", "Unknown": "warn", "Failed": "bad"}

# Only these are followed, so that references which form a ring cannot hide an object.
_owners := {
	"/Pod": {
		"ReplicaSet": "apps/ReplicaSet",
		"StatefulSet": "apps/StatefulSet",
		"DaemonSet": "apps/DaemonSet",
		"Job": "batch/Job",
	},
	"apps/ReplicaSet": {"Deployment": "apps/Deployment"},
	"batch/Job": {"CronJob": "batch/CronJob"},
}

default _owner := ""

_owner := kube.id(kind, data.subject.namespace, reference.name) if {
	reference := input.metadata.ownerReferences[0]
	kind := _owners[data.subject.kind][reference.kind]
	data.objects[kind][data.subject.namespace][reference.name].kind
}
