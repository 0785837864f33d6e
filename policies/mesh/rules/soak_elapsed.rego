# METADATA
# title: The soak is over
# description: Google may finalize the fleet at any time, and then there is no rollback.
# custom:
#   severity: warning
#   kinds: [MeshFleet]
#   live: true
package statute.mesh.rules["soak-elapsed"]

import data.statute.lib.result
import data.statute.mesh.model.calendar
import data.statute.mesh.model.conditions
import data.statute.mesh.model.fleet

report.fleet contains result.violation(rego.metadata.chain(), finding) if {
	calendar.today >= fleet.earliest_finalization

	finding := {
		"path": fleet.this.path,
		"message": sprintf("Google may finalize the fleet from %s on", [calendar.format_day(fleet.earliest_finalization)]),
		"fix": conditions.with_link("restart StatefulSets and DaemonSets today, or roll back now", fleet.this),
	}
}
