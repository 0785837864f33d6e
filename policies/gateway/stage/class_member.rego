# METADATA
# description: Publishes what others need to know of a Gateway's class before any listener is checked.
package statute.gateway.stage.class_member

import data.statute.core.reference
import data.statute.gateway.model.age
import data.statute.gateway.model.class
import data.statute.gateway.model.merged
import data.statute.lib.value

facts contains {"index": "gateway.meshes", "key": "istio", "value": true} if class.behaviours.mesh

facts contains {"index": index, "key": merged.key(merged.into, listener, detail), "value": listener} if {
	merged.into
	some listener in _listeners
	some [index, detail] in array.concat(
		[["gateway.merged_hostnames", listener.hostname], ["gateway.merged_ports", ""]],
		[["gateway.merged_wildcards", wider] | some wider in merged.wider_than(listener.hostname)],
	)
}

_listeners := [listener |
	some written in input.spec.listeners
	listener := {
		"age": age.of_subject,
		"owner": reference.to(input),
		"name": value.text(written, "name"),
		"port": object.get(written, "port", 0),
		"protocol": value.text(written, "protocol"),
		"hostname": value.text(written, "hostname"),
	}
]
