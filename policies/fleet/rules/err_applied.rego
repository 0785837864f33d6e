# METADATA
# title: Bundle could not be applied
# description: The agent tried to install this version on the cluster, and failed.
# custom:
#   severity: error
#   kinds: [BundleDeployment]
#   live: true
package statute.fleet.rules["err-applied"]

import data.statute.fleet.model.deployment
import data.statute.fleet.model.observed
import data.statute.fleet.model.place
import data.statute.lib.result
import data.statute.lib.words

report.deployment contains result.violation(rego.metadata.chain(), finding) if {
	deployment.state == "ErrApplied"
	not deployment.waits_for_dependency

	finding := {
		"path": observed.path("Deployed"),
		"related": place.related,
		"message": words.quoting(sprintf("%s could not be applied", [place.title]), deployment.message),
		"fix": "correct what it names in Git; the whole error is in the log of that cluster's fleet-agent",
	}
}
