# METADATA
# description: Finds cycles, and carries each failure to all that waits on it.
package statute.flux.stage.graph

import data.statute.lib.group

facts contains {"index": "flux.states", "key": node.id, "value": {"state": _state(node.id), "shown": node.shown}} if {
	some node in input.values
}

facts contains {"index": "flux.cycles", "key": id, "value": sort(_members(id))} if some id in _in_a_cycle

_state(id) := "failing" if {
	id in _failing
} else := "unknown" if {
	id in _unknown
} else := "fine"

_waits_on[node.id] := node.waits if some node in input.values

_waiters := group.by_key([[id, node.id] | some node in input.values; some id in node.waits])

_awaited_by[id] := object.get(_waiters, id, []) if some id, _ in _waits_on

_failing := graph.reachable(_awaited_by, _in_a_cycle | {node.id | some node in input.values; node.state == "failing"})

_unknown := graph.reachable(_awaited_by, {node.id | some node in input.values; node.state == "unknown"})

_in_a_cycle contains id if {
	some id, _ in _waiters
	id in graph.reachable(_waits_on, _waits_on[id])
}

_members(id) := graph.reachable(_waits_on, {id}) & graph.reachable(_awaited_by, {id})
