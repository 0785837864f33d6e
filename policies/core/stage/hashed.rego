# METADATA
# description: Lets a reference that misses find what kustomize generated under that name, and then gave a hash.
package statute.core.stage.hashed

import data.statute.lib.kube

facts := [{"index": "core.hashed", "key": key, "value": data.subject.name} |
	some [_, stem] in regex.find_all_string_submatch_n(`^(.+)-[2456789bcdfghkmt]{10}$`, data.subject.name, 1)
	key := kube.id(data.subject.kind, data.subject.namespace, stem)
]
