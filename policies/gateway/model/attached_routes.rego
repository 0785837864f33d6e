# METADATA
# description: The routes that count as attached to the listener with a key.
package statute.gateway.model.attached_routes

# METADATA
# description: What a status gives as attachedRoutes.
total(key) := sum(subtotals) if {
	subtotals := data.facts["gateway.subtotals"][key]
} else := 0

# METADATA
# description: The set of their ids.
ids(key) := {route |
	some part in data.facts["gateway.attached_groups"][key]
	some [_, route] in data.facts["gateway.attached"][part]
}
