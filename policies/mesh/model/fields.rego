# METADATA
# description: |
#   Holds a document against a table that is shaped like it. In a table:
#   a string marks an unsupported field, and names its replacement if there is one;
#   a map with a `fix` limits a value, by a `refused` pattern or an `allowed` set;
#   any other map leads further down, where `*` is any key. Lists on the way are walked.
package statute.mesh.model.fields

# METADATA
# description: |
#   The {path, value, entry} of each place that a table names. Rego has no recursion, so six levels are
#   written out.
places(node, path, table) := array.flatten([root, first, second, third, fourth, fifth, _below(fifth)]) if {
	node != null
	root := [{"path": path, "value": node, "entry": table}]
	first := _below(root)
	second := _below(first)
	third := _below(second)
	fourth := _below(third)
	fifth := _below(fourth)
}

_below(parents) := [{"path": array.flatten([parent.path, key, indexes]), "value": member, "entry": entry} |
	some parent in parents
	_leads_down(parent.entry)
	is_object(parent.value)
	any_key := object.get(parent.entry, "*", false)

	some key, child in parent.value
	entry := object.get(parent.entry, key, any_key)
	entry != false
	some [indexes, member] in _members(child, entry)
	member != null
]

_members(child, entry) := [[[i], member] | some i, member in child] if {
	is_array(child)
	is_object(entry)
} else := [[[], child]]

_leads_down(entry) if {
	is_object(entry)
	not entry.fix
}

# METADATA
# description: Whether a place is an unsupported field.
unsupported(place) if is_string(place.entry)

# METADATA
# description: Whether a place holds an unsupported value.
# scope: document
refused(place) if {
	is_string(place.value)
	regex.match(place.entry.refused, place.value)
}

refused(place) if {
	allowed := place.entry.allowed
	not place.value in allowed
}

# METADATA
# description: What a place should hold, if it holds something that cannot be evaluated.
expected(place) := "a map" if {
	not is_object(place.value)
	_leads_down(place.entry)
} else := "a string" if {
	place.entry.refused
	not is_string(place.value)
}
