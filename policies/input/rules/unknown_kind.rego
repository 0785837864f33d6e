# METADATA
# title: Kind or apiVersion is misspelt or missing
# description: |
#   No cluster would accept the document, and no pack checks it. A kind that is merely
#   unfamiliar is fine.
# custom:
#   severity: error
#   kinds: [any]
#   prechecked: true
package statute.input.rules["unknown-kind"]

import data.statute.input.model.found
import data.statute.lib.result
import data.statute.lib.spelling
import data.statute.lib.value

report.faulty contains result.violation(rego.metadata.chain(), finding) if {
	some fault in found.faults
	fault.problem == "kind"

	finding := {
		"path": ["kind"],
		"message": sprintf("%s has no kind %s", [input.apiVersion, input.kind]),
		"fix": sprintf("did you mean %s?", [fault.meant]),
	}
}

report.faulty contains result.violation(rego.metadata.chain(), finding) if {
	some fault in found.faults
	fault.problem == "group"

	finding := {
		"path": ["apiVersion"],
		"message": sprintf("no cluster serves %s at %s", [input.kind, input.apiVersion]),
		"fix": sprintf("change apiVersion to %s", [fault.current]),
	}
}

report.incomplete contains result.violation(rego.metadata.chain(), finding) if {
	some present, absent in {"apiVersion": "kind", "kind": "apiVersion"}
	value.text(input, absent) == ""

	finding := {
		"path": [present],
		"message": sprintf("this document has metadata and %s %s, but no %s", [present, input[present], absent]),
		"fix": _supply(absent),
	}
}

_supply(key) := sprintf("change %s to %s", [written, key]) if {
	written := spelling.nearest(key, object.keys(input) - {key})
} else := sprintf("add %s", [key])
