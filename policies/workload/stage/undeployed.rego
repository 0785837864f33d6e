# METADATA
# description: Picks the Services that have the name of a workload which nothing deploys.
package statute.workload.stage.undeployed

import data.statute.core.reference
import data.statute.core.workloads
import data.statute.lib.kube

facts contains {"index": "workload.services", "key": id, "value": true} if {
	left_out := reference.from_id(input.key)
	workloads.template_paths[left_out.kind]
	some place in data.facts["core.namesakes"][concat("/", ["/Service", left_out.name])]
	left_out.namespace in {"", place.namespace}
	id := kube.id("/Service", place.namespace, left_out.name)
}
