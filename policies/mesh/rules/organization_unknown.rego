# METADATA
# title: Organization is unknown
# description: Without it, the fleet is evaluated apart from those that Google schedules with it.
# custom:
#   severity: info
#   kinds: [MeshFleet]
#   live: true
package statute.mesh.rules["organization-unknown"]

import data.statute.lib.result
import data.statute.mesh.model.fleet

report.fleet contains result.violation(rego.metadata.chain(), finding) if {
	not fleet.this.organization
	not fleet.this.standalone
	count(data.facts["mesh.fleet-names"].input) > 1

	finding := {
		"path": ["name"],
		"message": "no document gives this fleet's organization, so other fleets may hold it up unseen",
		"fix": "add the project and folder documents, or set mesh.organization",
	}
}
