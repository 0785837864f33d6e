# METADATA
# description: |
#   Counts the routes of one namespace on one listener. So a route
#   that comes or goes costs no more on a busy listener than on a quiet one.
package statute.gateway.stage.subtotal

facts := [
	{"index": "gateway.subtotals", "key": listener, "value": count(input.values)},
	{"index": "gateway.attached_groups", "key": listener, "value": input.key},
] if {
	[listener, _] := input.values[0]
}
