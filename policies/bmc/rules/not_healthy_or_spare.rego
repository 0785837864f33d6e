# METADATA
# title: Machine is neither in service nor a spare
# description: Only a machine that is Ready and Provisioned with a node, or not Ready and Available, is rotated.
# custom:
#   severity: warning
#   kinds: [BareMetalMachine]
#   live: true
package statute.bmc.rules["not-healthy-or-spare"]

import data.statute.bmc.model.actions
import data.statute.bmc.model.credentials
import data.statute.bmc.model.machine
import data.statute.lib.result

report.machine contains result.violation(rego.metadata.chain(), _finding) if {
	not machine.eligible
	credentials.blocked == []
	machine.known.readyState
	machine.known.detailedStatus

	every fields in machine.unmet {
		{field | some field in fields} & _fields_of_service != set()
	}
}

report.in_cluster := report.machine

_fields_of_service := {"readyState", "detailedStatus", "kubernetesNodeName"}

_finding := {
	"severity": "info",
	"path": machine.path(["kubernetesNodeName"]),
	"message": "the query left out kubernetesNodeName, so this Ready and Provisioned machine cannot be shown Healthy",
	"fix": "add kubernetesNodeName:kubernetesNodeName to the --query",
} if {
	_lacks_only_a_node
	machine.described.projection
	not "kubernetesNodeName" in object.keys(machine.described.fields)
} else := {
	"path": machine.path(["kubernetesNodeName"]),
	"message": "the machine is Ready and Provisioned but has no kubernetesNodeName, so its credentials are not rotated",
	"fix": actions.return_to_service,
} if {
	_lacks_only_a_node
} else := {
	"path": machine.path([_field_at_fault]),
	"message": sprintf(
		"readyState %s with detailedStatus %s is neither Healthy nor Spare, so its credentials are not rotated",
		[machine.known.readyState, machine.known.detailedStatus],
	),
	"fix": actions.return_to_service,
}

_lacks_only_a_node if {
	machine.known.readyState == "True"
	machine.known.detailedStatus == "Provisioned"
}

default _field_at_fault := "detailedStatus"

_field_at_fault := "readyState" if machine.known.detailedStatus == "Provisioned"
