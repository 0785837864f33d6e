# METADATA
# description: Turns what users' rules say into violations, in the same way for every host.
package statute.lib.custom

import data.statute.lib.result as finding
import data.statute.lib.value

# METADATA
# description: The violations of a rule in a user's pack, on the input.
violations(pack, name) := {_violation(concat("/", [pack, name]), severity, result) |
	some severity, results in {
		"error": [result | some result in data.statute[pack].rules[name].deny],
		"warning": [result | some result in data.statute[pack].rules[name].warn],
	}
	some result in results
}

# METADATA
# description: |
#   The violations of a plain conftest rule, which has an `id`, a `severity` and the `suffix` of its
#   name. `given` and `exceptions` hold the values of that rule and of `exception`, if they have any.
plain(rule, given, exceptions) := {_violation(rule.id, rule.severity, result) |
	not _is_excepted(rule.suffix, exceptions)

	# conftest passes over anything else, so a policy may use such names for its own ends.
	some results in given
	type_name(results) in {"array", "set"}
	some result in results
	type_name(result) in {"object", "string"}
	not _message(result) == ""
}

_is_excepted(suffix, exceptions) if suffix in exceptions[_][_]

_violation(id, severity, result) := finding.of_rule(id, severity, {
	"path": _path(result),
	"message": _message(result),
	"fix": value.text(result, "fix"),
	"key": value.text(result, "key"),
	"related": [other | some other in value.list(result, "related"); _names_an_object(other)],
}) if {
	_message(result) != ""
} else := {
	"rule": "input/not-judged",
	"severity": "error",
	"path": [],
	"message": sprintf("rule %s gave a result that has no message", [id]),
	"fix": "make the rule give a string, or an object with a string under message or msg",
}

_names_an_object(other) if {
	every part in ["kind", "namespace", "name"] {
		is_string(other[part])
	}
	is_boolean(object.get(other, "missing", false))
}

_message(result) := result if {
	is_string(result)
} else := result.msg if {
	is_string(result.msg)
} else := result.message if {
	is_string(result.message)
}

_path(result) := path if {
	path := value.list(result, "path")
	every step in path {
		type_name(step) in {"number", "string"}
	}
} else := []
