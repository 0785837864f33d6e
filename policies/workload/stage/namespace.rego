# METADATA
# description: Picks the Services of a namespace that has workloads. Of the others, the input can show nothing.
package statute.workload.stage.namespace

import data.statute.lib.kube

facts contains {"index": "workload.services", "key": kube.id("/Service", input.key, name), "value": true} if {
	some name, _ in data.objects["/Service"][input.key]
}
