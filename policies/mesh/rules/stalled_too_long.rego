# METADATA
# title: Stalled for a day with no known cause
# description: The fleet has no blocker to fix, and the stall has not cleared by itself.
# custom:
#   severity: error
#   kinds: [MeshCluster]
#   live: true
package statute.mesh.rules["stalled-too-long"]

import data.statute.lib.result
import data.statute.mesh.model.calendar
import data.statute.mesh.model.cluster
import data.statute.mesh.model.conditions
import data.statute.mesh.model.stall

report.cluster contains result.violation(rego.metadata.chain(), finding) if {
	stall.too_long(cluster.this, cluster.fleet)

	finding := {
		"path": cluster.this.path,
		"message": sprintf(
			"it has been stalled for 24 hours or more, since %s at least, and the fleet has no blocker",
			[calendar.format_instant(stall.began(cluster.this))],
		),
		"fix": conditions.with_link("open a case with Cloud Customer Care, and quote this condition", cluster.this),
	}
}
