# METADATA
# description: Follows the tables of types down through the subject, and checks each map that it reaches.
package statute.input.builtin.tree

import data.statute.input.builtin.checks
import data.statute.input.builtin.types

# METADATA
# description: What the server would refuse in the subject, as statute.input.model.found describes it.
faults := [object.union(fault, {"path": array.concat(path, fault.path)}) |
	some [path, type, node] in _nodes
	some fault in checks.faults(type, node)
]

# Rego has no recursion. The deepest type, a selector in a CronJob's affinity, is eleven levels down.
_nodes := array.flatten([root, shallow, middle, deep]) if {
	root := [[[], types.kinds[input.apiVersion][input.kind], input]]
	[shallow, first] := _four_levels(root)
	[middle, second] := _four_levels(first)
	[deep, _] := _four_levels(second)
}

# The nodes of the next four levels, and those of the last alone.
_four_levels(nodes) := [[], []] if {
	nodes == []
} else := [array.flatten([a, b, c, d]), d] if {
	a := _below(nodes)
	b := _below(a)
	c := _below(b)
	d := _below(c)
}

_below(nodes) := [[array.concat(path, steps), child_type, child] |
	some [path, type, node] in nodes
	some [steps, child_type, child] in _children(type, node)
]

_children(type, node) := [[steps, child_type, child] |
	parts := types.table[type].parts
	some key, written in node
	child_type := parts[key]
	some [steps, child] in checks.each(key, written)
	is_object(child)
]
