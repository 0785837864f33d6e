# METADATA
# description: The status of a GitRepo or HelmOp.
package statute.fleet.stage.source

import data.statute.core.reference
import data.statute.fleet.model.acceptance
import data.statute.fleet.model.clusters
import data.statute.fleet.model.counts
import data.statute.fleet.model.forecast
import data.statute.fleet.model.glances
import data.statute.fleet.model.inventory
import data.statute.fleet.model.observed
import data.statute.fleet.model.plan
import data.statute.fleet.model.reported
import data.statute.fleet.model.resources
import data.statute.fleet.model.selectors
import data.statute.fleet.model.source
import data.statute.fleet.model.summary
import data.statute.fleet.model.sync
import data.statute.lib.value
import data.statute.lib.words

supersedes := {"readiness"}

status := {"conditions": [acceptance.condition]} if {
	acceptance.refusal.early
} else := object.union(_forecast, {
	"summary": source.totals,
	"conditions": [_ready, acceptance.condition],
	"display": {
		"readyBundleDeployments": summary.ratio(source.totals),
		"state": _state,
		"message": _message,
		"error": _message != "",
	},
	"desiredReadyClusters": count(source.by_cluster),
	"readyClusters": count(source.by_cluster) - count(_troubled_clusters),
	"resourceCounts": counts.total([total | some total in _per_cluster]),
	"perClusterResourceCounts": _per_cluster,
	"resources": resources.entries,
})

# Where it will go is news only until it is deployed. Bundles that were read from its folders say so themselves.
_forecast := {} if {
	observed.subject
	source.members != []
} else := forecast.status if {
	plan.found
} else := {"targetClusters": [forecast.target(id, "Pending") | some id in forecast.cluster_ids]} if {
	_from_folders == []
	forecast.cluster_ids != []
} else := {} # regal ignore:default-over-else

_from_folders := [bundle | some bundle in source.bundles; bundle.from_folder]

_troubled_clusters contains member.cluster if {
	some member in source.members
	member.state != "Ready"
}

_per_cluster[id] := counts.total([member.counts | some member in members]) if some id, members in source.by_cluster

_state := "GitUpdating" if {
	input.kind == "GitRepo"
	not input.status.gitJobStatus == "Current"
} else := summary.worst(source.totals)

default _message := ""

_message := [member.problem.message | some member in source.members; member.state == worst][0] if {
	worst := summary.worst(source.totals)
	worst != ""
}

_ready := summary.condition(source.totals, "Bundle") if {
	input.kind == "HelmOp"
} else := {"type": "Ready", "status": "False", "message": value.text(source.stalled, "message")} if {
	data.params.fleet.behavior == "documented"
} else := first.ready if {
	first := [bundle | some bundle in source.bundles; bundle.ready.status == "False"][0]
	not _hides_a_state(first)
} else := summary.condition(source.totals, "Bundle")

# The controller copies one Bundle's message, where the documentation promises every state.
# A summary lists ten members, and if those miss a state too, it is no better.
_hides_a_state(bundle) if {
	data.params.fleet.behavior == "documented"
	not bundle.ready.reason
	summary.states(source.totals) - bundle.states != set()
	summary.states(source.totals) == {problem.bundleState | some problem in source.totals.nonReadyResources}
}

glance := object.union(_shown, {"status_checked": reported.is_sound})

_shown := {"text": "not accepted", "health": "bad", "details": [acceptance.condition.message]} if {
	acceptance.refusal.early
} else := {"text": "has an invalid selector", "health": "bad"} if {
	selectors.faults != []
} else := {"text": _headline, "health": "bad", "details": sort(_failures - {""})} if {
	_failures != set()
} else := {"text": _headline, "health": "warn", "details": [acceptance.condition.message]} if {
	acceptance.refusal
} else := object.union(_progress, {"text": text, "health": health}) if {
	text := concat("; ", [sync.unfinished.message, _progress.text])
	health := {true: "bad", false: "warn"}[_progress.health == "bad"]
} else := _progress

_headline := _obstacle if source.members == []

else := concat("; ", [_obstacle, _progress.text])

default _obstacle := "not accepted"

_obstacle := "cannot be polled" if {
	source.failed_poll
} else := "stalled" if {
	source.stalled
} else := "may not be accepted" if {
	acceptance.is_unverified
	not acceptance.standing
}

_failures contains value.text(source.stalled, "message")

_failures contains value.text(source.failed_poll, "message")

_failures contains acceptance.condition.message if not acceptance.is_unverified

_failures contains value.text(acceptance.standing, "message")

default _progress := {"text": "no Cluster is in the input", "health": "unknown", "lacks": ["fleet.cattle.io/Cluster"]}

_progress := {"text": "targets no cluster", "health": "warn"} if {
	source.targets_nothing
	source.members == []
} else := glances.of_summary(source.totals, "deployments") if {
	source.totals.ready < source.totals.desiredReady
	not source.is_thin
} else := reported.glance("deployments") if {
	source.is_thin
} else := {"text": sprintf("%s deployments ready, but not every Bundle is", [ratio]), "health": "warn"} if {
	some bundle in source.bundles
	bundle.ready.status == "False"
	not bundle.from_folder
	ratio := summary.ratio(source.totals)
} else := glances.of_summary(source.totals, "deployments") if {
	source.members != []
} else := forecast.glance if {
	plan.found
} else := {"text": "has a bundle that does not build", "health": "bad"} if {
	source.delivery.state == "failed"
} else := {"text": sprintf("deploys %s", [words.some_of(names)]), "health": "ok"} if {
	_from_folders != []
	inventory.covers("fleet.cattle.io/Cluster")
	names := [reference.from_id(bundle.id).name | some bundle in _from_folders]
} else := {"text": sprintf("targets %s", [clusters.some_of(forecast.cluster_ids)]), "health": "ok"} if {
	forecast.cluster_ids != []
}
