# METADATA
# title: Too late to roll back
# description: Deferring a Finalized fleet does nothing.
# custom:
#   severity: warning
#   kinds: [MeshFleet]
#   live: true
package statute.mesh.rules["rollback-impossible"]

import data.statute.lib.result
import data.statute.mesh.model.conditions
import data.statute.mesh.model.fleet

report.fleet contains result.violation(rego.metadata.chain(), finding) if {
	fleet.this.phase == "Finalized"
	fleet.this.strategy == "DEFERRED"

	finding := {
		"path": ["spec", "mesh", "modernizationStrategy"],
		"message": "the fleet is Finalized, so the strategy DEFERRED will not roll it back",
		"fix": conditions.with_link("unset the strategy, and adapt what fails to TRAFFIC_DIRECTOR", fleet.this),
	}
}
