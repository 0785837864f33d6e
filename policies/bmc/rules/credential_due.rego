# METADATA
# title: Credential is due for rotation
# description: Its rotation period has passed, by less than bmc.graceDays.
# custom:
#   severity: info
#   kinds: [BareMetalMachine]
#   live: true
package statute.bmc.rules["credential-due"]

import data.statute.bmc.model.credentials
import data.statute.lib.result

report.machine contains result.violation(rego.metadata.chain(), finding) if {
	some credential in credentials.in_state("Due")

	finding := {
		"path": credential.path,
		"key": credential.secretType,
		"message": sprintf("%s fell due for rotation at %s", [credential.label, credential.dueAt]),
		"fix": sprintf("wait for the platform to rotate it, and check again in %v days", [data.params.bmc.graceDays]),
	}
}

report.in_cluster := report.machine
