# METADATA
# title: Order label names no wave
# description: A value other than early, default or late counts as default.
# custom:
#   severity: warning
#   kinds: [MeshCluster, MeshFleet]
#   live: true
package statute.mesh.rules["invalid-order-label"]

import data.statute.lib.result
import data.statute.mesh.model.cluster
import data.statute.mesh.model.fleet
import data.statute.mesh.model.waves

report.cluster contains result.violation(rego.metadata.chain(), finding) if {
	finding := _finding(cluster.this.gke.content.resourceLabels[waves.label], cluster.this.gke.origin, "resourceLabels")
}

report.fleet contains result.violation(rego.metadata.chain(), finding) if {
	finding := _finding(fleet.this.project.labels[waves.label], fleet.this.project.origin, "labels")
}

_finding(wave, origin, field) := {
	"origin": origin,
	"path": [field, waves.label],
	"message": sprintf("%s is %s, which is no wave and counts as default", [waves.label, json.marshal(wave)]),
	"fix": sprintf("run its gcloud update command with --update-labels=%s=early, default or late", [waves.label]),
} if {
	wave != null
	not waves.earlier[wave]
}
