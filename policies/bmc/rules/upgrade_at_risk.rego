# METADATA
# title: Runtime upgrade is at risk
# description: An upgrade stops at a machine whose BMC the platform cannot reach.
# custom:
#   severity: warning
#   kinds: [BareMetalCluster]
#   live: true
package statute.bmc.rules["upgrade-at-risk"]

import data.statute.bmc.model.cluster
import data.statute.lib.result

report.cluster contains result.violation(rego.metadata.chain(), finding) if {
	not _says_it_itself
	member := cluster.anchor(cluster.at_risk)

	finding := {
		"origin": member.origin,
		"path": member.cluster_id_path,
		"message": sprintf("a runtime upgrade may stop at %s", [concat(", ", cluster.at_risk_names)]),
		"fix": "follow the fixes given for these machines before you run `az networkcloud cluster update-version`",
	}
}

# With one machine there is nothing to sum up, and bmc/rotation-blocked speaks of the upgrade.
_says_it_itself if {
	[only] := input.values
	only.blocked
}
