# METADATA
# description: A Bundle's members, one for each target Cluster.
package statute.fleet.model.bundle

import data.statute.fleet.model.forecast
import data.statute.fleet.model.observed
import data.statute.fleet.model.place
import data.statute.fleet.model.plan
import data.statute.fleet.model.reported
import data.statute.fleet.model.summary
import data.statute.fleet.model.targets
import data.statute.lib.value

sources := place.sources_in(data.subject.namespace)

totals := summary.of(count(_clusters), _problems)

pending := [problem.name | some problem in _problems; problem.bundleState == "Pending"]

default has_target := false

has_target if targets.matches_any(reach)

# METADATA
# description: An error in templating, targeting or policy cannot be worked out again, so it stays.
error := {"type": "Ready", "status": "False", "reason": "Error", "message": value.text(condition, "message")} if {
	condition := observed.with_status("Ready", "False")
	condition.reason == "Error"
}

# METADATA
# description: Of a Bundle that is yet to be made, only a failure can be known.
# scope: document
default ready := {"type": "Ready", "status": "Unknown", "message": "it has not been applied"}

ready := error if {
	error
} else := summary.condition(totals, "Cluster") if {
	not plan.is_from_folder
} else := forecast.failure if {
	forecast.failure
}

is_thin if reported.lacks_members(totals.desiredReady - totals.pending)

# METADATA
# description: Whether Fleet reports a failure that nothing in the input explains.
# scope: document
default reports_failure := false

reports_failure if {
	reported.failure
	is_thin
	not error
	not reported.is_explained
}

# METADATA
# description: As in targets.reach. An invalid selector leaves it empty.
# scope: document
default reach := {}

reach := data.facts["fleet.reach"][data.subject.id][0]

_clusters := targets.cluster_ids(reach)

_problems := [object.union(_problem(slot), {"name": id}) |
	some id in _clusters
	slot := concat("@", [subject, data.facts["fleet.home_of"][id][0]])
	not data.facts["fleet.in_bundle"][slot][0].state == "Ready"
] if {
	subject := data.subject.id
}

_problem(slot) := problem if {
	problem := data.facts["fleet.in_bundle"][slot][0].problem
} else := {"bundleState": "Pending", "message": "", "modifiedStatus": [], "nonReadyStatus": []}
