# METADATA
# description: The status of a ClusterGroup, from the computed status of its Clusters.
package statute.fleet.stage.group

import data.statute.fleet.model.clusters
import data.statute.fleet.model.counts
import data.statute.fleet.model.glances
import data.statute.fleet.model.group
import data.statute.fleet.model.inventory
import data.statute.fleet.model.reported
import data.statute.fleet.model.selectors
import data.statute.fleet.model.summary
import data.statute.lib.words

supersedes := {"readiness"}

status := {"conditions": [{"type": "Processed", "status": "False", "reason": "Error", "message": fault.message}]} if {
	fault := selectors.faults[0]
} else := {
	"summary": group.totals,
	"resourceCounts": counts.total([cluster.resourceCounts | some cluster in group.statuses]),
	"clusterCount": count(group.names),
	"nonReadyClusterCount": count(_non_ready),
	"nonReadyClusters": array.slice(_non_ready, 0, 10),
	"conditions": [summary.condition(group.totals, "Bundle"), {"type": "Processed", "status": "True"}],
	"display": {
		"readyClusters": _ready_clusters,
		"readyBundles": summary.ratio(group.totals),
		"state": summary.shown_state(group.totals),
	},
}

_non_ready := [name |
	some i, name in group.names
	totals := group.statuses[i].summary
	totals.ready != totals.desiredReady
]

_ratio := sprintf("%d/%d", [count(group.names) - count(_non_ready), count(group.names)])

_ready_clusters := _ratio if _non_ready == []

else := sprintf("%s (%s)", [_ratio, concat(",", array.slice(_non_ready, 0, 10))])

glance := {"table": "groups", "cells": [_id, "-", text], "text": text, "health": "bad"} if {
	selectors.faults != []
	text := "invalid selector"
} else := object.union(reported.glance("bundles"), {"table": "groups", "cells": [_id, _reported_ratio, "-"]}) if {
	group.is_thin
} else := {
	"table": "groups",
	"cells": [_id, _ratio, words.cell([_shown_name(name) | some name in _non_ready])],
	"text": sprintf("%s clusters ready", [_ratio]),
	"health": _health,
}

default _reported_ratio := "-"

_reported_ratio := input.status.display.readyClusters if is_string(input.status.display.readyClusters)

_shown_name(name) := shown if shown := clusters.display_name(concat("/", [data.subject.namespace, name]))

else := name

_health := "unknown" if {
	group.totals.desiredReady == 0
	not inventory.complete_for("fleet.cattle.io/BundleDeployment")
} else := glances.of_summary(group.totals, "bundles").health

_id := concat("/", [data.subject.namespace, data.subject.name])
