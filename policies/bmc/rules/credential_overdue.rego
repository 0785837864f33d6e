# METADATA
# title: Credential is overdue for rotation
# description: Its rotation period has passed by bmc.graceDays or more.
# custom:
#   severity: warning
#   kinds: [BareMetalMachine]
#   live: true
package statute.bmc.rules["credential-overdue"]

import data.statute.bmc.model.credentials
import data.statute.lib.result

report.machine contains result.violation(rego.metadata.chain(), finding) if {
	some credential in credentials.in_state("Overdue")

	finding := {
		"path": credential.path,
		"key": credential.secretType,
		"message": sprintf("%s was due for rotation at %s and has not been rotated", [credential.label, credential.dueAt]),
		"fix": credentials.remedy,
	}
}

report.in_cluster := report.machine
