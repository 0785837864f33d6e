# METADATA
# title: Suppression lacks a rule or a reason
# description: |
#   Each line of the annotation `statute/ignore` must be a rule's id, perhaps a field or
#   an object, a colon and a reason. Any other line suppresses nothing.
# custom:
#   severity: warning
#   kinds: [any]
package statute.input.rules["invalid-suppression"]

import data.statute.input.model.ignore
import data.statute.lib.result

violations contains result.violation(rego.metadata.chain(), _finding(line)) if {
	some line in ignore.lines
	not ignore.entry_in(line)
}

violations contains result.violation(rego.metadata.chain(), _finding("")) if ignore.lines == set()

_finding(line) := {
	"path": ignore.path,
	"key": line,
	"message": sprintf("the suppression of %s gives no reason, so it does nothing", [rule]),
	"fix": sprintf(`write "%s: REASON"`, [rule]),
} if {
	rule := trim_right(line, ": ")
	regex.match(`^[\w.-]+/[\w./-]+$`, rule)
} else := {
	"path": ignore.path,
	"key": line,
	"message": sprintf("%q is not a rule's id, a colon and a reason, so it suppresses nothing", [line]),
	"fix": `write a line "PACK/RULE: REASON" for each rule`,
}
