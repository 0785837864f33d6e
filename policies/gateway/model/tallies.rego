# METADATA
# description: The routes that count as attached to the listener with a key.
package statute.gateway.model.tallies

# METADATA
# description: What a status gives as attachedRoutes.
total(key) := sum(subtotals) if {
	subtotals := data.facts["gateway.subtotals"][key]
} else := 0

# METADATA
# description: The set of their ids.
ids(key) := {id |
	some group in data.facts["gateway.attached_groups"][key]
	some [id, _] in data.facts["gateway.attached"][group]
}
