# METADATA
# title: Machine's last operation has not succeeded
# description: Credentials are rotated only while provisioningState is Succeeded.
# custom:
#   severity: warning
#   kinds: [BareMetalMachine]
#   live: true
package statute.bmc.rules["not-succeeded"]

import data.statute.bmc.model.actions
import data.statute.bmc.model.credentials
import data.statute.bmc.model.machine
import data.statute.lib.result

report.machine contains result.violation(rego.metadata.chain(), finding) if {
	state := machine.known.provisioningState
	state != "Succeeded"
	credentials.blocked == []

	finding := {
		"path": machine.path(["provisioningState"]),
		"message": sprintf("provisioningState is %s, not Succeeded, so its credentials are not rotated", [state]),
		"fix": actions.finish_operation,
	}
}

report.in_cluster := report.machine
