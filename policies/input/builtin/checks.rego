# METADATA
# description: Checks one map against the row of its type. The columns are described in statute.input.builtin.types.
package statute.input.builtin.checks

import data.statute.input.builtin.field
import data.statute.input.builtin.relations
import data.statute.input.builtin.types
import data.statute.input.model.formats

# METADATA
# description: The faults of a map of some type, with paths that count from it.
faults(type, node) := array.concat(
	[fault | some column, rule in types.table[type]; some fault in _faults_by(column, rule, node)],
	[fault | some fault in relations.faults(type, node)],
)

# METADATA
# description: The items of the list at a key, or else the value itself, each with its path.
each(key, written) := [[array.concat(start, [i]), item] | some i, item in written] if {
	is_array(written)
	start := array.flatten([key])
} else := [[[key], written]]

_faults_by("required", keys, node) := [field.missing([key]) | some key in keys; not field.is_given(node, key)]

_faults_by("values", checks, node) := [object.union(fault, {"path": path}) |
	some key, written in node
	check := checks[key]
	written != ""
	some [path, item] in each(key, written)
	fault := _objection(check, item)
]

_faults_by("each_key", format, node) := [object.union(fault, {"path": [key]}) |
	some key, _ in node
	fault := formats.objection(format, key)
]

_faults_by("each_value", format, node) := [object.union(fault, {"path": [key]}) |
	some key, written in node
	written != ""
	fault := formats.objection(format, written)
]

_faults_by("unique", lists, node) := [fault |
	some key, by in lists
	count(node[key]) > 1
	some fault in field.repeats([[[key, i], item[by]] | some i, item in node[key]; field.is_given(item, by)], [by])
]

_faults_by("one_of", keys, node) := array.concat(_none_of(keys, node), _several_of(keys, node))

_faults_by("any_of", keys, node) := _none_of(keys, node)

_faults_by("at_most_one", keys, node) := _several_of(keys, node)

_faults_by("needed_with", conditions, node) := [field.needed([key], sprintf("%s is %s", [other, node[other]])) |
	some key, [other, choices] in conditions
	node[other] in choices
	not field.is_given(node, key)
]

_faults_by("only_with", conditions, node) := [fault |
	some key, _ in node
	[other, choices] := conditions[key]
	field.is_given(node, key)
	chosen := field.text(node, other)
	not chosen in choices
	fault := {"problem": "forbidden", "path": [key], "other": other, "allowed": choices - {""}, "compared": chosen}
]

_faults_by("not_above", pairs, node) := [field.broken([low], said, "lower the one, or raise the other") |
	some low, high in pairs
	is_number(node[low])
	is_number(node[high])
	node[low] > node[high]
	said := sprintf("%s is %d, which is more than %s, %d", [low, node[low], high, node[high]])
]

_none_of(keys, node) := [{"problem": "none", "path": [], "known": keys} | field.those_set(node, keys) == []]

_several_of(keys, node) := [{"problem": "several", "path": [given[1]], "known": given} |
	given := field.those_set(node, keys)
	count(given) > 1
]

# A value of the wrong type is the schema's to find.
_objection(check, got) := formats.objection(check, got) if is_string(check)

_objection(check, got) := {"problem": "enum", "got": got, "allowed": sort(check)} if {
	is_set(check)
	is_string(got)
	not got in check
}

_objection(check, got) := formats.out_of_range(check, got) if is_object(check)
