# METADATA
# description: The status of a Bundle, from the BundleDeployments on its target Clusters.
package statute.fleet.stage.bundle

import data.statute.fleet.model.bundle
import data.statute.fleet.model.clusters
import data.statute.fleet.model.forecast
import data.statute.fleet.model.glances
import data.statute.fleet.model.inventory
import data.statute.fleet.model.plan
import data.statute.fleet.model.reported
import data.statute.fleet.model.scope
import data.statute.fleet.model.selectors
import data.statute.fleet.model.summary
import data.statute.lib.value

supersedes := {"readiness"}

status := object.union(forecast.status, {
	"conditions": [bundle.ready],
	"display": {"state": summary.worst(forecast.totals)},
}) if {
	plan.is_from_folder
} else := {
	"summary": bundle.totals,
	"conditions": [bundle.ready],
	"display": {"readyClusters": summary.ratio(bundle.totals), "state": summary.shown_state(bundle.totals)},
}

facts := [{"index": "fleet.bundles", "key": id, "value": _for_source} | some id in bundle.sources]

_for_source := [value.text(input.metadata, "uid"), data.subject.name, {
	"id": data.subject.id,
	"ready": bundle.ready,
	"states": summary.states(bundle.totals),
	"has_target": bundle.has_target,
	"reports_failure": bundle.reports_failure,
	"from_folder": plan.is_from_folder,
	"cluster_scoped": scope.refused_by_source,
}]

glance := object.union(_shown, {"under": _source, "status_checked": reported.is_sound})

_shown := {"text": "has an invalid selector", "health": "bad"} if {
	selectors.faults != []
} else := {"text": "Error", "health": "bad", "details": [bundle.error.message]} if {
	bundle.error
} else := forecast.glance if {
	plan.is_from_folder
} else := reported.glance("clusters") if {
	bundle.is_thin
} else := _untargeted if {
	bundle.totals.desiredReady == 0
} else := object.union(glances.of_summary(bundle.totals, "clusters"), {"details": _pending})

default _untargeted := {"text": "no Cluster is in the input", "health": "unknown", "lacks": ["fleet.cattle.io/Cluster"]}

_untargeted := {"text": "targets no cluster", "health": "ok"} if inventory.covers("fleet.cattle.io/Cluster")

_pending := [sprintf("no BundleDeployment yet on %s", [clusters.some_of(bundle.pending)]) | bundle.pending != []]

default _source := ""

_source := id if {
	id := bundle.sources[0]
	inventory.holds(id)
}
