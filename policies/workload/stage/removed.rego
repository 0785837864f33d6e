# METADATA
# description: Picks the Service that has the name of a workload which a change removes.
package statute.workload.stage.removed

import data.statute.core.reference
import data.statute.core.workloads
import data.statute.lib.kube

facts contains {"index": "workload.services", "key": kube.id("/Service", gone.namespace, gone.name), "value": true} if {
	gone := reference.from_id(input.key)
	workloads.template_paths[gone.kind]
}
