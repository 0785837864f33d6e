# METADATA
# description: A Cluster's agent and members.
package statute.fleet.model.cluster

import data.statute.fleet.model.reported
import data.statute.fleet.model.summary
import data.statute.lib.value

id := concat("/", [data.subject.namespace, data.subject.name])

# METADATA
# description: The namespace of its BundleDeployments.
home := value.text(value.map(input, "status"), "namespace")

members := [entry[1] | some entry in data.facts["fleet.in_cluster"][home]]

totals := summary.of_members(members)

is_thin if reported.lacks_members(count(members))

default last_seen := ""

last_seen := value.text(input.status.agent, "lastSeen")

last_seen_ns := time.parse_rfc3339_ns(last_seen) if last_seen != ""

never_seen if {
	last_seen == ""
	data.facts.observed[data.subject.id]
}

# METADATA
# description: How long its agent has been silent, in nanoseconds, if that is too long.
silence := gap if {
	gap := _present - last_seen_ns
	gap > time.parse_duration_ns(data.params.fleet.checkInTimeout)
}

# A dump may be old, so there the newest check-in stands for the present.
_present := data.params.now_ns if {
	data.params.cluster
} else := check_ins[count(check_ins) - 1] if {
	check_ins := data.facts["fleet.check_ins"].all
}
