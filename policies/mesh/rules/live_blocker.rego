# METADATA
# title: Object in the cluster blocks modernization
# description: >-
#   An object that was read with `--cluster` or `--inventory` uses something that TRAFFIC_DIRECTOR does not
#   support. Such objects get no findings of their own, so this names them on their cluster.
# custom:
#   severity: warning
#   kinds: [MeshCluster]
#   live: true
package statute.mesh.rules["live-blocker"]

import data.statute.lib.result
import data.statute.lib.words
import data.statute.mesh.model.cluster
import data.statute.mesh.model.tie

report.cluster contains result.violation(rego.metadata.chain(), finding) if {
	tie.here == input.key
	some id in {found.rule | some found in tie.broken_live}

	objects := {found.on | some found in tie.broken_live; found.rule == id}
	finding := {
		"path": cluster.this.path,
		"key": id,
		"message": sprintf("%s blocks this cluster, on %s", [id, words.some_of(objects)]),
		"fix": "see each field and its fix with `statute eval --cluster --set mesh.enabled=true`",
	}
}
