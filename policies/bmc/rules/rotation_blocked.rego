# METADATA
# title: BMC credential needs a rotation that will not come
# description: The credential is due or worse, and the machine is neither Healthy nor Spare.
# custom:
#   severity: error
#   kinds: [BareMetalMachine]
#   live: true
package statute.bmc.rules["rotation-blocked"]

import data.statute.bmc.model.actions
import data.statute.bmc.model.credentials
import data.statute.bmc.model.machine
import data.statute.lib.result

report.machine contains result.violation(rego.metadata.chain(), finding) if {
	some credential in credentials.blocked

	finding := {
		"path": credential.path,
		"key": credential.secretType,
		"message": sprintf("%s is %s, and is not rotated while the machine has %s; a runtime upgrade may stop here", [
			credential.label,
			credential.state,
			concat(", ", machine.held_back_by),
		]),
		"fix": actions.make_eligible,
	}
}

report.in_cluster := report.machine
