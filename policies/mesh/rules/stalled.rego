# METADATA
# title: Modernization is stalled
# description: >-
#   Google never rolls back a run that you triggered. It resumes as soon as the cause is gone, even
#   outside a maintenance window.
# custom:
#   severity: error
#   kinds: [MeshCluster]
#   live: true
package statute.mesh.rules.stalled

import data.statute.lib.result
import data.statute.lib.words
import data.statute.mesh.model.cluster
import data.statute.mesh.model.conditions
import data.statute.mesh.model.fleet

report.cluster contains result.violation(rego.metadata.chain(), finding) if {
	cluster.this.phase == "Stalled"

	finding := {
		"path": cluster.this.path,
		"message": words.quoting("modernization is stalled", cluster.this.details),
		"fix": conditions.with_link(_action, cluster.this),
	}
}

_action := sprintf(
	"roll back with `%s`, or clear the cause by Google's steps",
	[fleet.update(cluster.this.fleet, "--modernization-strategy deferred")],
)
