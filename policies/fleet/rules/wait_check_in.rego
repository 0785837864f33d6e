# METADATA
# title: Agent has never reported
# description: The Cluster is registered, but nothing is deployed to it until its agent checks in.
# custom:
#   severity: warning
#   kinds: [Cluster]
#   live: true
package statute.fleet.rules["wait-check-in"]

import data.statute.fleet.model.cluster
import data.statute.fleet.model.clusters
import data.statute.lib.result

report.cluster contains result.violation(rego.metadata.chain(), finding) if {
	cluster.never_seen

	finding := {
		"path": ["status", "agent", "lastSeen"],
		"message": sprintf("the agent of %s has never checked in", [clusters.title(cluster.id)]),
		"fix": "check that fleet-agent runs on that cluster, and that it can reach and trusts Fleet's API server",
	}
}
