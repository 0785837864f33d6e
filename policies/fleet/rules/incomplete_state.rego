# METADATA
# title: List of failing resources is cut short
# description: Fleet keeps at most 10 non-ready and 10 modified resources for a deployment.
# custom:
#   severity: info
#   kinds: [BundleDeployment]
#   live: true
package statute.fleet.rules["incomplete-state"]

import data.statute.fleet.model.deployment
import data.statute.fleet.model.place
import data.statute.lib.result

report.deployment contains result.violation(rego.metadata.chain(), finding) if {
	deployment.resources.incompleteState

	finding := {
		"path": ["status", "incompleteState"],
		"related": place.related,
		"message": sprintf("%s has more than 10 non-ready or modified resources, and lists only 10", [place.title]),
		"fix": "fix those that are listed, and Fleet will list the next",
	}
}
