# METADATA
# description: Lets a reference that misses find what kustomize generated under a name, and then gave a hash.
package statute.core.stage.hashed

import data.statute.core.near_miss
import data.statute.lib.kube

facts := [fact |
	some [_, stem] in regex.find_all_string_submatch_n(`^(.+)-[2456789bcdfghkmt]{10}$`, data.subject.name, 1)
	some fact in [
		{"index": "core.hashed", "key": kube.id(data.subject.kind, data.subject.namespace, stem), "value": data.subject.name},
		{"index": "core.names", "key": near_miss.key(data.subject.kind, data.subject.namespace, stem), "value": stem},
	]
]
