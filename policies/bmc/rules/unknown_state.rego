# METADATA
# title: Machine's state is unknown
# description: A field that decides rotation is missing or has no known value, so the machine counts as Ineligible.
# custom:
#   severity: warning
#   kinds: [BareMetalMachine]
#   live: true
package statute.bmc.rules["unknown-state"]

import data.statute.bmc.model.actions
import data.statute.bmc.model.machine
import data.statute.lib.result

report.machine contains result.violation(rego.metadata.chain(), finding) if {
	some field in machine.unknown_fields
	written := object.get(machine.described.fields, field, null)

	finding := {
		"path": machine.path([field]),
		"message": sprintf("%s is %s, so the machine cannot be shown eligible", [field, _describe(field, written)]),
		"fix": actions.export_again,
	}
}

report.in_cluster := report.machine

_describe(_, null) := "missing"

_describe(field, written) := sprintf("%q, which is none of %s", [written, words]) if {
	is_string(written)
	words := concat(", ", {word | some word in machine.vocabulary[field]})
}

_describe(_, written) := sprintf("of type %s, not a string", [type_name(written)]) if {
	not type_name(written) in {"null", "string"}
}
