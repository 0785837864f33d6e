# METADATA
# description: Adds what the manifests showed to a fleet's snapshot, and hands it to the stages that report.
package statute.mesh.stage.standing

import data.statute.mesh.model.codes
import data.statute.mesh.model.conditions
import data.statute.mesh.model.identity
import data.statute.mesh.model.tie
import data.statute.mesh.model.waves

facts := array.flatten([
	{"index": "mesh.fleets", "key": input.key, "value": _fleet},
	[{"index": "mesh.clusters", "key": cluster.name, "value": cluster} | some cluster in _clusters],
	[{"index": "mesh.organizations", "key": _snapshot.organization, "value": _summary} | _snapshot.organization],
])

_snapshot := input.values[0]

_fleet := object.union(_snapshot, {
	"clusters": _managed,
	"blockers": _blockers,
	"compatibility": _compatibility,
	"unprepared": waves.short_of(_managed, waves.cluster_ranks, "Prepared"),
	"uncompleted": waves.short_of(_managed, waves.cluster_ranks, "Completed"),
})

_summary := object.filter(_fleet, ["name", "origin", "phase", "driver", "compatibility", "wave"])

_clusters := [object.union(cluster, standing) |
	some cluster in _snapshot.clusters
	standing := {
		"fleet": input.key,
		"origin": _snapshot.origin,
		"blockers": _cluster_blockers(cluster),
		"restarts": _restarts(cluster.name),
	}
]

_restarts(cluster) := {name | some name in data.facts["mesh.restarts"][cluster]} | {name |
	some name in data.facts["mesh.restarts-elsewhere"][cluster]
}

_managed := [cluster | some cluster in _clusters; cluster.phase != "Unmanaged"]

_cluster_blockers(cluster) := union({
	conditions.blockers(object.get(cluster, "conditions", [])),
	{"mesh/workload-identity" | count(identity.gaps(cluster.gke.content)) > 0},
	tie.broken_in(cluster.name),
})

_blockers := conditions.blockers(_snapshot.conditions) | union({cluster.blockers | some cluster in _managed})

# A blocker outranks Google's verdict, which lags by up to a day. What cannot be read may hide one,
# and one that is tied to no cluster may be this fleet's.
default _compatibility := "Unknown"

_compatibility := "Compatible" if {
	_snapshot.phase in waves.done
} else := "Incompatible" if {
	count(_blockers) > 0
} else := "Unknown" if {
	some part in array.concat([_snapshot], _managed)
	part.unreadable != []
} else := "Unknown" if {
	count(tie.broken_in("")) > 0
} else := "Compatible" if {
	conditions.first(_snapshot.conditions, codes.compatible)
} else := "Compatible" if {
	_snapshot.phase in {"Queued", "Modernizing", "Soaking"}
}
