# METADATA
# title: Field cannot be read
# description: A credential's time or period has the wrong type, so it may be due or expired unseen.
# custom:
#   severity: warning
#   kinds: [BareMetalMachine]
#   live: true
package statute.bmc.rules["unreadable-field"]

import data.statute.bmc.model.credentials
import data.statute.bmc.model.machine
import data.statute.lib.result

_types := {"lastRotationTime": "string", "rotationPeriodDays": "number", "expirePeriodDays": "number"}

report.machine contains result.violation(rego.metadata.chain(), finding) if {
	some credential in credentials.listed

	# That is for bmc/no-rotation-status to report.
	[credential.bmc, credential.state] != [true, "Unknown"]

	some field, written in machine.described.fields.secretRotationStatus[credential.index]
	wanted := _types[field]
	not type_name(written) in {wanted, "null"}

	finding := {
		"path": machine.path(["secretRotationStatus", credential.index, field]),
		"key": credential.secretType,
		"message": sprintf("%s of %s is not a %s, so it was not checked", [field, credential.label, wanted]),
		"fix": "export the machines again, and pass them as az prints them",
	}
}

report.in_cluster := report.machine
