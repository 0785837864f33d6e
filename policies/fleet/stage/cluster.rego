# METADATA
# description: The status of a Cluster, from the BundleDeployments in its namespace.
package statute.fleet.stage.cluster

import data.statute.fleet.model.cluster
import data.statute.fleet.model.clusters
import data.statute.fleet.model.counts
import data.statute.fleet.model.glances
import data.statute.fleet.model.inventory
import data.statute.fleet.model.observed
import data.statute.fleet.model.reported
import data.statute.fleet.model.summary

supersedes := {"readiness"}

status := {
	"summary": cluster.totals,
	"resourceCounts": counts.total(_counted),
	"conditions": [summary.condition(cluster.totals, "Bundle"), {"type": "Processed", "status": "True"}],
	"display": {"readyBundles": summary.ratio(cluster.totals), "state": _state},
	"desiredReadyGitRepos": _how_many(_sources, "GitRepo"),
	"desiredReadyHelmOps": _how_many(_sources, "HelmOp"),
	"readyGitRepos": _how_many(_ready_sources, "GitRepo"),
	"readyHelmOps": _how_many(_ready_sources, "HelmOp"),
}

_state := "WaitCheckIn" if cluster.last_seen == ""

else := summary.shown_state(cluster.totals)

_counted := [member.counts | some member in cluster.members] if data.params.fleet.behavior == "controller"

else := [member.counts |
	some member in cluster.members
	startswith(member.sources[0], "fleet.cattle.io/GitRepo/")
]

_sources contains id if {
	some id in {source | source := cluster.members[_].sources[_]}
	inventory.holds(id)
}

_ready_sources := _sources & {id |
	some member in cluster.members
	member.state == "Ready"
	some id in member.sources
}

_how_many(ids, kind) := count([id | some id in ids; startswith(id, prefix)]) if {
	prefix := concat("", ["fleet.cattle.io/", kind, "/"])
}

glance := object.union(_shown, {
	"table": "clusters",
	"cells": [clusters.title(cluster.id), summary.ratio(_totals), _not_ready, _agent],
})

_shown := object.union(_bundles, {"text": text, "health": "warn"}) if {
	_bundles.health != "bad"
	text := concat(", but its agent is ", [_bundles.text, _absence])
} else := _bundles

default _not_ready := "-"

_not_ready := concat(", ", glances.not_ready(_totals)) if glances.not_ready(_totals) != []

_totals := reported.totals if {
	cluster.is_thin
} else := cluster.totals

_bundles := reported.glance("bundles") if {
	cluster.is_thin
} else := {"text": "it was not read from a cluster", "health": "unknown"} if {
	not observed.subject
} else := glances.of_summary(cluster.totals, "bundles")

_absence := "not checked in" if {
	cluster.never_seen
} else := sprintf("silent since %s", [cluster.last_seen]) if {
	cluster.silence
}

default _agent := "-"

_agent := _absence if {
	_absence
} else := sprintf("last seen %s", [cluster.last_seen]) if {
	cluster.last_seen_ns
}
