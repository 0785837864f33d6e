# METADATA
# title: Rotation of the BMC credential is not reported
# description: Without its last rotation and its period, nothing can be said of when it is due.
# custom:
#   severity: info
#   kinds: [BareMetalMachine]
#   live: true
package statute.bmc.rules["no-rotation-status"]

import data.statute.bmc.model.credentials
import data.statute.bmc.model.machine
import data.statute.lib.result

report.machine contains result.violation(rego.metadata.chain(), finding) if {
	credentials.bmc == []

	finding := {
		"path": machine.path(["secretRotationStatus"]),
		"message": "secretRotationStatus lists no BMC credential, so its next rotation is unknown",
		"fix": _fix,
	}
}

report.machine contains result.violation(rego.metadata.chain(), finding) if {
	some credential in credentials.bmc
	credential.state == "Unknown"
	field := _unusable(machine.described.fields.secretRotationStatus[credential.index])

	finding := {
		"path": machine.path(["secretRotationStatus", credential.index, field]),
		"key": credential.secretType,
		"message": sprintf("%s has no usable %s, so its next rotation is unknown", [credential.label, field]),
		"fix": _fix,
	}
}

report.in_cluster := report.machine

_fix := "export them with `az networkcloud baremetalmachine list -o json`, at API version 2024-07-01 or later"

_unusable(entry) := "rotationPeriodDays" if {
	is_number(credentials.rotated_ns(entry))
} else := "lastRotationTime"
