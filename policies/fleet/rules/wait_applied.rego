# METADATA
# title: Bundle is not applied yet
# description: The agent has not applied this version. If that lasts, the cluster may be unreachable.
# custom:
#   severity: warning
#   kinds: [BundleDeployment]
#   live: true
package statute.fleet.rules["wait-applied"]

import data.statute.fleet.model.agent
import data.statute.fleet.model.deployment
import data.statute.fleet.model.place
import data.statute.lib.result
import data.statute.lib.words

report.deployment contains result.violation(rego.metadata.chain(), finding) if {
	deployment.state == "WaitApplied"

	finding := {
		"path": ["status", "appliedDeploymentID"],
		"related": place.related,
		"message": words.quoting(concat(" ", [place.title, _progress]), deployment.message),
		"fix": "wait; if it lasts, check that the cluster's fleet-agent is running and can reach Fleet",
	}
}

default _progress := "still runs an earlier version"

_progress := "has never been applied" if agent.applied == ""
