# METADATA
# description: The conditions that the subject came with.
package statute.fleet.model.observed

# METADATA
# description: The first condition of a type.
condition(type) := [input.status.conditions[i] | some i; input.status.conditions[i].type == type][0]

# METADATA
# description: The first condition of a type, if it has this status.
with_status(type, status) := found if {
	found := condition(type)
	found.status == status
}

# METADATA
# description: The path of the first condition of a type.
path(type) := ["status", "conditions", min({i | some i, found in input.status.conditions; found.type == type})]

# METADATA
# description: The message of the first condition of a type, if it has one.
message(type) := text if {
	text := condition(type).message
	is_string(text)
	text != ""
}

# METADATA
# description: Whether the subject was read from a cluster.
subject if data.facts.observed[data.subject.id]
