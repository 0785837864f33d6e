# METADATA
# title: BMC password may not match the stored one
# description: A password that was changed by hand cuts the platform off from the BMC, and stops rotation.
# custom:
#   severity: warning
#   kinds: [BareMetalMachine]
#   live: true
package statute.bmc.rules["possible-mismatch"]

import data.statute.bmc.model.actions
import data.statute.bmc.model.credentials
import data.statute.bmc.model.machine
import data.statute.lib.result

report.machine contains result.violation(rego.metadata.chain(), finding) if {
	machine.known.detailedStatus == "Error"

	finding := {
		"path": machine.path(["detailedStatus"]),
		"message": "the machine is in Error; one cause is a BMC password that no longer matches the stored one",
		"fix": _fix(credentials.bmc),
	}
}

report.machine contains result.violation(rego.metadata.chain(), finding) if {
	machine.eligible

	some credential in credentials.bmc
	credential.past_grace

	finding := {
		"path": credential.path,
		"key": credential.secretType,
		"message": sprintf(
			"the machine is eligible, yet %s has been due since %s; the password may no longer match the stored one",
			[credential.label, credential.dueAt],
		),
		"fix": _fix([credential]),
	}
}

report.in_cluster := report.machine

_fix(suspects) := concat("", [
	"if the password was changed by hand, restore the value that secretArchiveReference points to",
	concat("", {sprintf(" (secret %s)", [name]) | some suspect in suspects; name := suspect.secret_name; name != ""}),
	sprintf(", or give the current one to %s with --bmc-credentials", [actions.az("replace")]),
])
