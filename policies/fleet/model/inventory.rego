# METADATA
# description: What the input holds, and how far its silence can be trusted.
package statute.fleet.model.inventory

object_of(id) := data.objects[concat("/", [group, kind])][namespace][name] if {
	[group, kind, namespace, name] := split(id, "/")
}

holds(id) if object_of(id)

# METADATA
# description: Whether an object of this kind that is not in the input certainly does not exist.
complete_for(kind) if {
	data.params.complete
	not kind in data.params.unknown_kinds
}

# METADATA
# description: Whether the input says anything about a kind. Ask only on a fault, since this reads every such object.
covers(kind) if {
	complete_for(kind)
} else if {
	count(data.objects[kind]) > 0
}

# METADATA
# description: What to add to a finding that depends on there being no more objects of this kind.
evidence(kind) := {} if complete_for(kind)

else := {"unverified": "not-in-input"}
