# METADATA
# description: |
#   The GitRepoRestrictions and Policies of the subject's namespace. A setting is
#   named by a list of [kind, path], in the order in which Fleet consults them.
package statute.fleet.model.limits

import data.statute.lib.value

# METADATA
# description: Each object that gives a setting a value, as its `title`, `object` and `value`, by kind and name.
given(setting) := [{"title": concat(" ", [kind, name]), "object": _target(kind, name), "value": found} |
	some [kind, path] in setting
	some name in sort([key | some key, _ in _objects(kind)])
	found := object.get(_objects(kind)[name], path, null)
	not found in {null, "", false, []}
]

_target(kind, name) := {
	"kind": concat("/", ["fleet.cattle.io", kind]),
	"namespace": data.subject.namespace,
	"name": name,
}

_objects(kind) := data.objects[concat("/", ["fleet.cattle.io", kind])][data.subject.namespace]

# METADATA
# description: The lists of a setting, joined.
joined(setting) := [member | some one in given(setting); some member in value.list(one, "value"); is_string(member)]

titles(setting) := concat(" and ", [one.title | some one in given(setting)])

# METADATA
# description: A field of the spec, else the first default.
defaulted(field, setting) := input.spec[field] if {
	value.text(input.spec, field) != ""
} else := found if {
	found := [one.value | some one in given(setting); is_string(one.value)][0]
} else := ""

unlisted(text, setting) if {
	text != ""
	allowed := joined(setting)
	allowed != []
	not text in allowed
}

# METADATA
# description: Each kind's patterns are a list of their own, and a match in either will do.
unmatched(text, setting) if {
	text != ""
	joined(setting) != []

	every one in setting {
		not _matches(text, one[0], joined([one]))
	}
}

# The first pattern that matches or does not compile decides.
_matches(text, kind, patterns) if [_outcome(text, pattern, _expression(kind, pattern)) | some pattern in patterns][0]

_outcome(text, pattern, expression) if {
	text == pattern
} else := false if {
	not regex.is_valid(expression)
} else if {
	regex.match(expression, text)
}

_expression("GitRepoRestriction", pattern) := pattern

_expression("Policy", pattern) := concat("", ["^(?:", pattern, ")$"])

# METADATA
# description: The patterns of a setting that are no regular expression.
broken_patterns(setting) := [pattern |
	some one in setting
	some pattern in joined([one])
	not regex.is_valid(_expression(one[0], pattern))
]
