# METADATA
# title: Credential is about to expire
# description: It expires within bmc.expiryWarningDays, and no scheduled rotation comes first.
# custom:
#   severity: warning
#   kinds: [BareMetalMachine]
#   live: true
package statute.bmc.rules["credential-expiring"]

import data.statute.bmc.model.credentials
import data.statute.lib.result

report.machine contains result.violation(rego.metadata.chain(), finding) if {
	some credential in credentials.in_state("Expiring")

	finding := {
		"path": credential.path,
		"key": credential.secretType,
		"message": sprintf("%s expires at %s", [credential.label, credential.expiresAt]),
		"fix": credentials.remedy,
	}
}

report.in_cluster := report.machine
