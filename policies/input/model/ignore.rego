# METADATA
# description: "Reads a statute/ignore annotation. Each line is `RULE: REASON`, or `RULE FIELD-OR-OBJECT: REASON`."
package statute.input.model.ignore

import data.statute.lib.value

# METADATA
# description: Where the annotation is.
path := ["metadata", "annotations", "statute/ignore"]

# METADATA
# description: The lines that are not blank.
lines contains line if {
	some written in split(input.annotation, "\n")
	line := trim_space(written)
	line != ""
}

# METADATA
# description: The `rule` that a line names and its `target`, which may be empty, if it gives a reason too.
entry_in(line) := {"rule": rule, "target": trim_space(target)} if {
	[[_, rule, target]] := regex.find_all_string_submatch_n(`^([\w.-]+/[\w./-]+)(\s[^:]*)?:.*[\pL\pN]`, line, 1)
}

# METADATA
# description: The lines that give a reason.
entries contains entry_in(line) if some line in lines

# METADATA
# description: Whether an entry is about a violation.
excuses(entry, violation) if {
	entry.rule == violation.rule
	_is_about(entry.target, violation)
}

_is_about("", _)

_is_about(target, violation) if target == violation.key

_is_about(target, violation) if {
	some other in violation.related
	target in names(other)
}

# A field stands for all that is below it, and [] for any place in a list.
_is_about(target, violation) if {
	written := value.text(violation, "path")
	some field in {written, regex.replace(written, `\[\d+\]`, "[]")}
	strings.any_prefix_match(concat("", [field, "."]), {concat("", [target, next]) | some next in {".", "["}})
}

# METADATA
# description: The ways to write an object, the fullest first.
names(other) := [concat(" ", [other.kind, place]), concat(" ", [other.kind, name]), place, name] if {
	name := value.text(other, "name")
	place := trim_prefix(concat("/", [value.text(other, "namespace"), name]), "/")
}
