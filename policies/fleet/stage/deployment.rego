# METADATA
# description: The status of a BundleDeployment, and what its parents need to know of it.
package statute.fleet.stage.deployment

import data.statute.fleet.model.clusters
import data.statute.fleet.model.deployment
import data.statute.fleet.model.glances
import data.statute.fleet.model.inventory
import data.statute.fleet.model.member
import data.statute.fleet.model.observed
import data.statute.fleet.model.place
import data.statute.fleet.model.reported
import data.statute.lib.value

supersedes := {"readiness"}

status := {
	"display": {"state": deployment.state, "deployed": _shown("Deployed"), "monitored": _shown("Monitored")},
	"ready": found.ready,
	"nonReadyStatus": found.nonReadyStatus,
	"incompleteState": found.incompleteState,
	"resourceCounts": found.resourceCounts,
} if {
	found := deployment.resources
}

_shown(type) := _display(condition) if {
	condition := observed.condition(type)
} else := ""

_display(condition) := concat("", ["Error: ", value.text(condition, "message")]) if {
	condition.reason == "Error"
} else := condition.status if {
	is_string(condition.status)
}

# Each value starts with what its reader orders by, since facts come sorted.
facts := array.flatten([
	{"index": "fleet.in_bundle", "key": concat("@", [place.bundle, data.subject.namespace]), "value": member.in_bundle},
	[{"index": "fleet.in_cluster", "key": data.subject.namespace, "value": [data.subject.name, member.common]} |
		place.orphan == false
	],
	[{"index": "fleet.in_source", "key": id, "value": member.in_source} | some id in place.sources],
	[{"index": "fleet.troubled", "key": id, "value": _trouble} |
		deployment.state != "Ready"
		some id in array.concat([place.bundle, _cluster_id], place.sources)
	],
])

_cluster_id := concat("/", ["fleet.cattle.io/Cluster", place.cluster])

# What fails comes before what only waits or has drifted.
_trouble := [object.get({"ErrApplied": 0, "NotReady": 1, "WaitApplied": 2}, deployment.state, 3), {
	"id": data.subject.id,
	"cluster": _cluster_id,
	"goal": sprintf("Bundle %s is ready on %s", [data.subject.name, clusters.title(place.cluster)]),
}]

glance := {
	"label": _parent.label,
	"under": _parent.id,
	"text": "Ready",
	"health": "ok",
	"status_checked": reported.is_sound,
} if {
	deployment.state == "Ready"
	not place.orphan
} else := {
	"label": _parent.label,
	"under": _parent.id,
	"text": concat("", [deployment.state, _orphaned]),
	"health": glances.trouble(deployment.state),
	"details": deployment.causes,
}

default _orphaned := ""

_orphaned := ", but no longer a target" if place.orphan

default _parent := {"id": "", "label": ""}

_parent := {"id": place.bundle, "label": concat("", ["on ", clusters.title(place.cluster)])} if {
	place.has_bundle
	place.cluster != "/"
} else := {"id": id, "label": concat(" on ", [data.subject.name, clusters.title(place.cluster)])} if {
	id := place.sources[0]
	inventory.holds(id)
}
