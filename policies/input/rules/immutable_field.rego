# METADATA
# title: Update changes a field that cannot change
# description: |
#   The API server would refuse the update, so the change cannot be applied. The earlier version is the one
#   in `--cluster` or `--inventory`, or in the base of a `diff`. There is no finding if Flux, Argo CD or
#   Helm replaces the object. Only the statute command sees this, as it has both versions.
# custom:
#   severity: error
#   kinds: [any]
#   prechecked: true
package statute.input.rules["immutable-field"]

import data.statute.input.model.changes
import data.statute.input.model.found
import data.statute.input.model.replacing
import data.statute.lib.result
import data.statute.lib.words

report.update contains result.violation(rego.metadata.chain(), finding) if {
	some change in changes.refused
	not replacing.is_not_updated

	finding := object.union(_unverified, {"path": change.path, "message": _message(change), "fix": _fix})
}

report.faulty contains result.violation(rego.metadata.chain(), finding) if {
	some fault in found.faults
	fault.problem == "change"
	not replacing.is_not_updated

	finding := {
		"path": fault.path,
		"key": found.rule_text(fault),
		"message": sprintf("this change to %s is refused: %s", [found.field_name(fault.path), found.rule_text(fault)]),
		"fix": _fix,
	}
}

_fix := sprintf("undo the change, give the object a new name, or %s", [replacing.advice])

default _unverified := {}

_unverified := {"unverified": "may-be-deleted"} if is_number(input.spec.ttlSecondsAfterFinished)

_message(change) := sprintf("a claim cannot shrink, but storage goes from %v to %v", [change.was, change.is]) if {
	change.shrinks
} else := sprintf("%s of this %s cannot change, %s", [change.field, input.kind, change.reason]) if {
	change.reason
} else := sprintf("%s of a %s cannot change, but %s %s", [change.field, input.kind, _subject(change), _how(change)])

_subject(change) := "it" if {
	words.path(change.path) == change.field
} else := words.path(array.slice(change.path, count(split(change.field, ".")), count(change.path)))

_how(change) := "was removed" if {
	change.is == null
} else := "was added" if {
	change.was == null
} else := "differs" if {
	some step in ["env", "args", "command"]
	step in change.path
} else := sprintf("was %s", [found.shown(change.path, change.was)])
