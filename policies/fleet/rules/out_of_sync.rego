# METADATA
# title: A newer version is held back
# description: A version is staged for the cluster but not released to it, as in a paused rollout.
# custom:
#   severity: info
#   kinds: [BundleDeployment]
#   live: true
package statute.fleet.rules["out-of-sync"]

import data.statute.fleet.model.deployment
import data.statute.fleet.model.place
import data.statute.lib.result

report.deployment contains result.violation(rego.metadata.chain(), finding) if {
	deployment.state == "OutOfSync"

	finding := {
		"path": ["spec", "stagedDeploymentID"],
		"related": place.related,
		"message": sprintf("%s is healthy, but a newer version is held back", [place.title]),
		"fix": "set spec.paused to false on its GitRepo and Cluster, or fix the clusters that its rolloutStrategy waits for",
	}
}
