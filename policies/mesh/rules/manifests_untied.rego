# METADATA
# title: Manifests belong to no cluster
# description: >-
#   The manifests have errors that count against no cluster or fleet, because it is not clear which
#   cluster they are from.
# custom:
#   severity: info
#   kinds: [MeshFleet]
#   live: true
package statute.mesh.rules["manifests-untied"]

import data.statute.lib.result
import data.statute.mesh.model.tie

report.fleet contains result.violation(rego.metadata.chain(), finding) if {
	count(tie.broken_in("")) > 0

	finding := {
		"path": ["membershipStates"],
		"message": sprintf("errors in the manifests may or may not block this fleet, because %s", [_cause]),
		"fix": "pass --set mesh.cluster=NAME, or name each environment in statute.yaml after its cluster",
	}
}

default _cause := "nothing says which cluster they are from"

_cause := sprintf("mesh.cluster=%s does not pick exactly one cluster", [data.params.mesh.cluster]) if {
	data.params.mesh.cluster
}
