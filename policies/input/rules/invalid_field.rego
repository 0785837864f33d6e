# METADATA
# title: The API server would refuse a field
# description: |
#   A field is missing, has the wrong type, or breaks a rule of its kind: an enum, a range, a
#   pattern, a unique key, a CEL rule of a CRD, or one of the server's own rules for a built-in
#   kind. A Gateway API object with a mistyped or missing field is evaluated as if the field were
#   absent, and gets no gateway violation of its own until this is fixed.
# custom:
#   severity: error
#   kinds: [any]
#   prechecked: true
package statute.input.rules["invalid-field"]

import data.statute.input.model.formats
import data.statute.input.model.found
import data.statute.lib.origins
import data.statute.lib.result
import data.statute.lib.spelling
import data.statute.lib.words

report.faulty contains result.violation(rego.metadata.chain(), finding) if {
	some fault in found.faults
	[message, fix] := _wording(fault.problem, fault, found.field_name(fault.path))

	# Several CEL rules may stand at one field.
	key := {"key": found.rule_text(fault) | fault.from_schema}
	worded := {"path": fault.path, "message": message, "fix": fix}
	finding := object.union_n([key, worded, _under_flux(fault, message), _for_want_of_a_value(fault)])
}

report.faulty contains result.violation(rego.metadata.chain(), finding) if {
	some fault in found.faults
	fault.problem == "emptied"

	name := found.field_name(fault.path)
	finding := {
		"path": fault.path,
		"unverified": "depends-on-client",
		"message": sprintf("the change empties %s, which server-side apply turns into a null and refuses", [name]),
		"fix": sprintf("remove %s too", [name]),
	}
}

report.headless contains result.violation(rego.metadata.chain(), {
	"path": ["metadata"],
	"message": sprintf("this %s has no metadata, so it was not checked", [input.kind]),
	"fix": "check the spelling of metadata, and that name is indented under it",
})

# Flux reads labels as strings before it adds its own, and reads none if one is something else.
_under_flux(fault, message) := {"severity": "warning", "message": concat("", [message, lost])} if {
	fault.problem == "type"
	array.slice(fault.path, 0, 2) == ["metadata", "labels"]
	strings.any_prefix_match(origins.own.deployed_by, "kustomize.toolkit.fluxcd.io/Kustomization/")
	lost := ", so Flux drops all of this object's labels"
} else := {"unverified": "may-be-patch"} if {
	fault.problem == "missing"
	fault.path[0] == "spec"
	not origins.own.deployed_by
	_has_flux_entry_point
} else := {}

_for_want_of_a_value(fault) := {"unverified": "may-lack-values", "fix": fix} if {
	origins.own.may_have_more
	_is_blank(fault)
	fix := "give it a default; or, if whoever installs the chart has to set it, say so with Helm's `required`"
} else := {}

_is_blank(fault) if fault.problem == "missing"

# What a template prints for a value that is not set.
_is_blank(fault) if fault.got in {0, "", "<nil>"}

_has_flux_entry_point if {
	bootstrap := data.objects["source.toolkit.fluxcd.io/GitRepository"]["flux-system"]["flux-system"]
	not bootstrap.metadata.uid
}

# Whatever its source is called, Flux is in charge where it deploys Kustomizations of its own.
_has_flux_entry_point if {
	some id, _ in data.facts["source.deliveries"]
	startswith(id, "kustomize.toolkit.fluxcd.io/Kustomization/")
	origins.of(id).deployed_by
}

_wording("type", fault, name) := [
	sprintf("%s must be %s, but is %s", [name, _types[fault.wanted], _described(fault)]),
	_type_fix(fault.wanted, object.get(fault, "got", null)),
]

_wording("missing", fault, name) := [sprintf("%s is required when %s", [name, fault.because]), fix] if {
	fault.because
	fix := sprintf("add %s", [name])
} else := [sprintf("%s is required, but is missing", [name]), sprintf("add %s", [name])]

_wording("enum", fault, name) := [message, _enum_fix(fault.got, choices)] if {
	choices := [sprintf("%v", [choice]) | some choice in fault.allowed]
	message := sprintf("%s cannot be %s", [name, _shown(fault)])
}

_wording("range", fault, name) := [sprintf("%s must be %s, but is %v", [name, _bounds(fault), fault.got]), fix] if {
	fault.format == "file-mode"
	fix := _format_fix(fault.format)
} else := [sprintf("%s must be %s, but is %v", [name, _bounds(fault), fault.got]), "write a number in that range"]

_wording("length", fault, name) := [message, _size_fix(fault, "shorten it", "lengthen it, or remove the field")] if {
	message := sprintf("%s must have %s characters, but has %d", [name, _bounds(fault), count(fault.got)])
}

_wording("count", fault, name) := [message, _size_fix(fault, "remove some", "add one, or remove the field")] if {
	message := sprintf("%s has %d items, but must have %s", [name, fault.got, _bounds(fault)])
}

_wording("pattern", fault, name) := [
	sprintf("%s cannot be %s", [name, _shown(fault)]),
	sprintf("write a value that matches %s", [fault.pattern]),
]

_wording("format", fault, name) := [sprintf("%q is not a valid key", [name]), _format_fix(fault.format)] if {
	fault.got == name
	fault.format in {"label-key", "annotation-key", "data-key", "resource-name"}
} else := [sprintf("%s is not base64", [name]), _format_fix(fault.format)] if {
	fault.format == "base64"
} else := [sprintf("%s cannot be %s", [name, _shown(fault)]), _format_fix(fault.format)]

_wording("repeated", fault, name) := [message, "change it, or remove one of the two"] if {
	message := sprintf("%s has the same %s as an earlier one", [name, concat(" and ", fault.by)])
} else := [sprintf("%s repeats an earlier one", [name]), "remove one of the two"]

_wording("none", fault, name) := [sprintf("%s needs one of %s", [name, concat(", ", fault.known)]), "add one"]

_wording("several", fault, _) := [message, "keep one; if they are two items of a list, start each with a dash"] if {
	message := sprintf("%s cannot be used together", [concat(" and ", fault.known)])
}

_wording("forms", fault, name) := [sprintf("%s has none of the forms that its schema allows", [name]), fix] if {
	fault.known != []
	fix := sprintf("check which of %s it needs", [words.some_of(fault.known)])
} else := [sprintf("%s has none of the forms that its schema allows", [name]), "compare it with the CRD"]

_wording("forbidden", fault, name) := [
	sprintf("%s is allowed only when %s is %s", [name, fault.other, concat(" or ", fault.allowed)]),
	sprintf("remove %s, or change %s", [name, fault.other]),
]

_wording("rule", fault, name) := [fault.said, fault.fix] if {
	fault.fix
} else := [sprintf("%s is refused: %s", [name, found.rule_text(fault)]), "change it to meet this rule of its CRD"]

_types := {
	"array": "a list",
	"boolean": "true or false",
	"integer": "a whole number",
	"int-or-string": "a whole number or a string",
	"null": "empty",
	"number": "a number",
	"object": "a map",
	"quantity": "a quantity",
	"string": "a string",
}

# A string where none belongs may be anything at all, so only a harmless one is quoted.
_described(fault) := _types[type_name(object.get(fault, "got", null))] if {
	found.is_secret(fault.path)
} else := sprintf("the string %q", [fault.got]) if {
	regex.match(`^(\d{1,5}|true|false)$`, fault.got)
} else := sprintf("the %s %v", [type_name(fault.got), fault.got]) if {
	type_name(fault.got) in {"boolean", "number"}
} else := _types[type_name(object.get(fault, "got", null))]

_shown(fault) := found.shown(fault.path, fault.got)

_bounds(fault) := sprintf("from %v to %v", [fault.min, fault.max]) if {
	{"min", "max"} - object.keys(fault) == set()
} else := sprintf("at least %v", [fault.min]) if {
	is_number(fault.min)
} else := sprintf("at most %v", [fault.max])

_size_fix(fault, too_large, _) := too_large if fault.max

_size_fix(fault, _, too_small) := too_small if not fault.max

_enum_fix(got, choices) := sprintf("did you mean %s?", [meant]) if {
	is_string(got)
	meant := spelling.nearest(got, choices)
} else := sprintf("write %s", [choices[0]]) if {
	count(choices) == 1
} else := sprintf("write one of %s", [concat(", ", choices)])

_format_fix(format) := sprintf("write %s", [formats.table[format].words]) if {
	formats.table[format]
} else := sprintf("write it in the format %s", [format])

_type_fix(wanted, got) := "remove the quotes" if {
	regex.match({"integer": `^\d+$`, "boolean": `^(true|false)$`}[wanted], got)
} else := "put the value in quotes; bare yes, no, on, off, y and n are booleans too" if {
	wanted == "string"
	is_boolean(got)
} else := "put the value in quotes" if {
	wanted == "string"
	is_number(got)
} else := "remove the item, or fill it in" if {
	got == null
} else := "start each item with a dash" if {
	wanted == "array"
} else := "remove the dash" if {
	wanted == "object"
	is_array(got)
} else := sprintf("write %s here", [_types[wanted]])
