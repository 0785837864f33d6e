# METADATA
# title: Cluster is no longer a target
# description: Fleet will delete this deployment, and with it the resources on the cluster.
# custom:
#   severity: warning
#   kinds: [BundleDeployment]
#   live: true
package statute.fleet.rules["orphaned-deployment"]

import data.statute.fleet.model.place
import data.statute.lib.result

report.deployment contains result.violation(rego.metadata.chain(), finding) if {
	place.orphan

	finding := {
		"path": ["metadata", "labels", "fleet.cattle.io/cluster"],
		"related": place.related,
		"message": sprintf("%s will be deleted, since no target matches that cluster any more", [place.title]),
		"fix": "if it should stay, restore the cluster's labels or the bundle's targets",
	}
}
