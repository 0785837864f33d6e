# METADATA
# title: Incompatible fleets hold up the organization
# description: Google schedules no fleet until every fleet that is not deferred is compatible.
# custom:
#   severity: error
#   kinds: [MeshOrganization]
#   live: true
package statute.mesh.rules["organization-blocked"]

import data.statute.lib.result
import data.statute.mesh.model.fleet
import data.statute.mesh.model.organization

_defer := "--modernization-strategy deferred"

report.organization contains result.violation(rego.metadata.chain(), finding) if {
	organization.gate == "Blocked"
	names := concat(", ", organization.blocking)

	finding := {
		"origin": min({member.origin | some member in input.values; member.name in organization.blocking}),
		"path": ["state"],
		"message": sprintf("Google schedules no fleet while these are incompatible: %s", [names]),
		"fix": concat(" ", ["clear their blockers, or defer each with", fleet.update("PROJECT", _defer)]),
	}
}
