# METADATA
# description: |
#   Holds a listed kind InProgress until its row is met. That catches an object
#   which no controller has touched, and so shows no sign of trouble.
package statute.readiness.model.requirement

import data.statute.lib.value
import data.statute.lib.words
import data.statute.readiness.model.conditions
import data.statute.readiness.model.nested
import data.statute.readiness.model.operators
import data.statute.readiness.model.rollout
import data.statute.readiness.model.say
import data.statute.readiness.model.signals

# METADATA
# description: Undefined for a kind without a row.
verdict := _of_row(_users_row) if {
	data.params.readiness.rows != {}
} else := rollout.verdict if {
	data.subject.kind == "argoproj.io/Rollout"
} else := found if {
	found := nested.verdict
} else := _of_row(_built_in_row)

# METADATA
# description: The verdict if a field has a value that its row lists under `failed`.
failure := [say.failed(_path(path), _failed_with(path, found)) |
	_applies(_row)
	some path, values in _row.failed
	some found in _each_at(path)
	found in values
][0]

_row := _users_row if data.params.readiness.rows != {}

else := _built_in_row

# Operators give the cause beside the field, or else at the top of the status.
_failed_with(path, found) := words.quoting(sprintf("%s is %v", [path, found]), array.concat(causes, [""])[0]) if {
	field := regex.replace(path, `^.*\.`, "")
	parents := [parent | some parent in _parents(path); parent[field] == found]
	causes := [cause |
		some holder in array.concat(parents, [input.status])
		some key in ["message", "errorMessage", "error", "phaseReason"]
		cause := value.text(holder, key)
		cause != ""
	]
}

_parents(path) := [member | some member in _at(above)] if {
	[above, _] := split(path, ".*.")
} else := [_at(regex.replace(path, `\.[^.]*$`, ""))]

# The longest pattern is taken for the most particular.
_users_row := row if {
	row := data.params.readiness.rows[data.subject.kind]
} else := row if {
	[_, _, row] := max({[count(key), key, given] |
		some key, given in data.params.readiness.rows
		glob.match(key, ["/"], data.subject.kind)
	})
}

_built_in_row := row if {
	row := operators.rows[data.subject.kind]
} else := row if {
	row := operators.rows[concat("", [trim_suffix(data.subject.kind, input.kind), "*"])]
} else := operators.managed_resource if {
	input.spec.forProvider
	regex.match(`\.(crossplane|upbound)\.io/`, data.subject.kind)
}

_of_row(row) := array.concat(_unmet(row), [say.current(_met(row))])[0] if _applies(row)

_applies(row) if not row.when

_applies(row) if _at(row.when) != null

_unmet(row) := array.flatten([
	[_lacks_field(path) | some path in row.present; _at(path) in {null, "", [], {}}],
	[_lacks_condition(type) | some type in row.conditions; not conditions.holds(type)],
	[signals.outdated(type) | some type in row.conditions],
	[conditions.decided("InProgress", conditions.first({[type, "True"]})) | some type in row.unless],
	[_lacks_value(path, found, allowed) |
		some path, allowed in row.fields
		some found in _each_at(path)
		not found in allowed
	],
	[_differs(path, other) | some path, other in row.equal],
])

_lacks_condition(type) := conditions.decided("InProgress", i) if {
	i := conditions.first({[type, "False"], [type, "Unknown"]})
} else := say.in_progress(["status", "conditions"], sprintf("its controller has not reported %s=True", [type]))

_lacks_field(path) := say.in_progress(split(path, "."), sprintf("its controller has not written %s", [path]))

_lacks_value(path, found, allowed) := say.in_progress(_path(path), message) if {
	wanted := concat(" or ", [_shown(one) | some one in allowed])
	message := sprintf("%s is %s, but should be %s", [path, _shown(found), wanted])
}

# Controllers leave out a count of zero.
_differs(path, other) := say.in_progress(split(path, "."), message) if {
	found := object.get(input, split(path, "."), 0)
	wanted := object.get(input, split(other, "."), 0)
	found != wanted
	message := sprintf("%s is %s, but %s is %s", [path, _shown(found), other, _shown(wanted)])
}

_met(row) := concat(", ", parts) if {
	parts := array.flatten([
		[sprintf("%s=True", [type]) | some type in row.conditions],
		[sprintf("no %s=True", [type]) | some type in row.unless],
		[sprintf("%s is written", [path]) | some path in row.present],
		[sprintf("%s is %s", [path, _shown(found)]) | some path, _ in row.fields; found := _each_at(path)[0]; found != null],
		[sprintf("%s equals %s", [path, other]) | some path, other in row.equal],
	])
	parts != []
} else := "its status shows no trouble"

# One step of a path may be `*`, for every member of a list or map.
_each_at(path) := [object.get(member, split(below, "."), null) | some member in _at(above); is_object(member)] if {
	[above, below] := split(path, ".*.")
} else := [_at(path)]

_path(path) := split(split(path, ".*.")[0], ".")

_at(path) := object.get(input, split(path, "."), null)

_shown(found) := "absent" if found == null

else := sprintf("%v", [found])
