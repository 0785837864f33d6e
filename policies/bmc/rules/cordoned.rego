# METADATA
# title: Machine is cordoned
# description: Rotation pauses on a cordoned machine, and resumes by itself once the cordon is lifted.
# custom:
#   severity: warning
#   kinds: [BareMetalMachine]
#   live: true
package statute.bmc.rules.cordoned

import data.statute.bmc.model.actions
import data.statute.bmc.model.credentials
import data.statute.bmc.model.machine
import data.statute.lib.result

report.machine contains result.violation(rego.metadata.chain(), finding) if {
	machine.known.cordonStatus == "Cordoned"
	credentials.blocked == []

	finding := {
		"path": machine.path(["cordonStatus"]),
		"message": "the machine is cordoned, so its credentials are not rotated",
		"fix": actions.uncordon,
	}
}

report.in_cluster := report.machine
