# METADATA
# description: The members, Bundles and observed failures of a GitRepo or HelmOp.
package statute.fleet.model.source

import data.statute.fleet.model.inventory
import data.statute.fleet.model.observed
import data.statute.fleet.model.reported
import data.statute.fleet.model.selectors
import data.statute.fleet.model.shape
import data.statute.fleet.model.summary
import data.statute.fleet.model.targets

default _entries := []

_entries := data.facts["fleet.in_source"][data.subject.id]

# METADATA
# description: By uid.
members := [entry[2] | some entry in _entries]

# METADATA
# description: For each member, the states that it gives to resources.
mentions := [entry[3] | some entry in _entries]

by_cluster[id] := here if {
	some id in {one.cluster | some one in members}
	here := [member | some member in members; member.cluster == id]
}

totals := summary.of_members(members)

# METADATA
# description: By uid.
bundles := [entry[2] | some entry in data.facts["fleet.bundles"][data.subject.id]]

is_thin if reported.lacks_members(count(members))

# METADATA
# description: What came of following it to its files.
delivery := data.facts["source.deliveries"][id][0] if id := data.subject.id

stalled := observed.with_status("Stalled", "True")

failed_poll := observed.with_status("GitPolling", "False") if input.kind == "GitRepo"

failed_poll := observed.with_status("Polled", "False") if input.kind == "HelmOp"

targets_nothing if {
	not true in {bundle.has_target | some bundle in bundles}
	selectors.faults == []
	not shape.spoils_targets
	not targets.matches_any(targets.reach)
	inventory.covers("fleet.cattle.io/Cluster")
}
