# METADATA
# title: Credential has expired
# description: It was not rotated within its expiry period.
# custom:
#   severity: error
#   kinds: [BareMetalMachine]
#   live: true
package statute.bmc.rules["credential-expired"]

import data.statute.bmc.model.credentials
import data.statute.lib.result

report.machine contains result.violation(rego.metadata.chain(), finding) if {
	some credential in credentials.in_state("Expired")

	finding := {
		"path": credential.path,
		"key": credential.secretType,
		"message": sprintf("%s expired at %s", [credential.label, credential.expiresAt]),
		"fix": credentials.remedy,
	}
}

report.in_cluster := report.machine
