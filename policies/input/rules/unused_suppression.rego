# METADATA
# title: Suppression is not needed
# description: |
#   The annotation `statute/ignore` names a rule, field or object that has no violation, or
#   entries of the baseline match nothing. Left in place, they would hide the fault if
#   it came back. A run on part of a repository may report one that the whole needs.
# custom:
#   severity: info
#   kinds: [any]
package statute.input.rules["unused-suppression"]

import data.statute.input.model.ignore
import data.statute.lib.result
import data.statute.lib.spelling
import data.statute.lib.value
import data.statute.lib.words

violations contains result.violation(rego.metadata.chain(), finding) if {
	some entry in ignore.entries
	every violation in input.violations {
		not ignore.excuses(entry, violation)
	}

	named := trim_space(concat(" ", [entry.rule, entry.target]))
	finding := {
		"path": ignore.path,
		"key": named,
		"message": sprintf("%s is suppressed, but this object does not break it", [named]),
		"fix": _fix(entry),
	}
}

_fired contains violation.rule if some violation in input.violations

_fix(entry) := sprintf("did you mean %s?", [nearest]) if {
	not entry.rule in _fired
	nearest := spelling.nearest(entry.rule, _fired)
} else := sprintf("remove its line from the annotation, or name one of %s", [words.some_of(targets)]) if {
	targets := {_target(violation) | some violation in input.violations; violation.rule == entry.rule} - {""}
	targets != set()
} else := "remove its line from the annotation"

_target(violation) := ignore.names(violation.related[0])[0] if {
	violation.related
} else := value.text(violation, "path")
