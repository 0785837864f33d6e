# METADATA
# description: Checks a manifest of a built-in kind against the API server's hand-written rules.
package statute.input.stage.builtin

import data.statute.input.builtin.tree

facts := [{"index": "input.faults", "key": id, "value": fault} |
	data.params.input.validate
	data.subject.inventory == false
	id := data.subject.id
	not data.facts.observed[id]
	some fault in tree.faults
]
