# METADATA
# title: Target has no deployment yet
# description: A cluster matches the Bundle's targets, but Fleet has made no BundleDeployment for it.
# custom:
#   severity: info
#   kinds: [Bundle]
#   live: true
package statute.fleet.rules.pending

import data.statute.fleet.model.bundle
import data.statute.fleet.model.clusters
import data.statute.fleet.model.plan
import data.statute.lib.result

report.bundle contains result.violation(rego.metadata.chain(), finding) if {
	bundle.totals.pending > 0
	not plan.is_from_folder

	# An error stops Fleet before it makes any, and is reported itself.
	not bundle.error

	finding := {
		"path": ["spec", "targets"],
		"message": sprintf("there is no BundleDeployment yet for %s", [clusters.some_of(bundle.pending)]),
		"fix": "wait for the rollout to get there, or add the BundleDeployments to the input",
	}
}
