# METADATA
# title: Agent has stopped reporting
# description: Fleet keeps showing the last state that it heard of, however old.
# custom:
#   severity: warning
#   kinds: [Cluster]
#   live: true
package statute.fleet.rules["cluster-silent"]

import data.statute.fleet.model.cluster
import data.statute.fleet.model.clusters
import data.statute.lib.result

report.cluster contains result.violation(rego.metadata.chain(), finding) if {
	minutes := floor(cluster.silence / 60e9)

	finding := {
		"path": ["status", "agent", "lastSeen"],
		"message": sprintf("the agent of %s last reported at %s, %s before %s", [
			clusters.title(cluster.id),
			cluster.last_seen,
			_span(minutes),
			_reference,
		]),
		"fix": "read the log of its fleet-agent, and restart it; if it is often offline, raise fleet.checkInTimeout",
	}
}

_span(minutes) := sprintf("%dm", [minutes]) if minutes < 60

else := sprintf("%dh%02dm", [floor(minutes / 60), minutes % 60])

default _reference := "the newest report in the input"

_reference := "now" if data.params.cluster
