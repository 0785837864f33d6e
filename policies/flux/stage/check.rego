# METADATA
# description: |
#   Checks each object by itself, and adds Kustomizations and HelmReleases to the graph of what
#   waits on what.
package statute.flux.stage.check

import data.statute.flux.model.node

facts := [
	{"index": "flux.checked", "key": data.subject.id, "value": {"faults": sort(node.faults), "waits": sort(_waits)}},
	{"index": "flux.nodes", "key": "all", "value": {
		"id": data.subject.id,
		"state": node.state,
		"shown": data.subject.inventory == false,
		"waits": sort({wait.id | some wait in _waits}),
	}},
] if {
	node.is_node
}

_waits contains wait if {
	node.is_held
	some wait in node.waits
}
