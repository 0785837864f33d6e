# METADATA
# title: Modernization was rolled back
# description: The cluster is going back to ISTIOD, or has gone back.
# custom:
#   severity: warning
#   kinds: [MeshCluster]
#   live: true
package statute.mesh.rules["rolled-back"]

import data.statute.lib.result
import data.statute.lib.words
import data.statute.mesh.model.cluster
import data.statute.mesh.model.conditions
import data.statute.mesh.model.fleet

_leads := {"RollingBack": "the cluster is rolling back to ISTIOD", "Aborted": "modernization was aborted"}

report.cluster contains result.violation(rego.metadata.chain(), finding) if {
	finding := {
		"path": cluster.this.path,
		"key": cluster.this.phase,
		"message": words.quoting(_leads[cluster.this.phase], cluster.this.details),
		"fix": conditions.with_link(_action, cluster.this),
	}
}

_action := sprintf(
	"clear the cause, then run `%s`; Google's steps are here",
	[fleet.update(cluster.this.fleet, "--modernization-strategy automatic")],
)
