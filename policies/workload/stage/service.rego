# METADATA
# description: Predicts whether a Service has endpoints, and hangs it under what sends requests to it.
package statute.workload.stage.service

import data.statute.core.reference
import data.statute.workload.model.fronts
import data.statute.workload.model.glances
import data.statute.workload.model.service
import data.statute.workload.rules["selector-matches-no-pods"] as unmatched
import data.statute.workload.rules["target-port"] as target_port

facts contains {"index": "workload.service_faults", "key": data.subject.id, "value": fault} if {
	some fault in array.concat(_own, _behind)
}

facts contains {"index": "workload.selected_by", "key": id, "value": data.subject.id} if {
	_behind != []
	some workload in service.workloads
	id := reference.id(workload)
}

glance := object.union(link, {"under": _front}) if {
	link := glances.link(_own, _behind, "will have no endpoints", "may lack endpoints")
}

_own := glances.faults(unmatched.report.service | target_port.report.service)

default _behind := []

# One workload that becomes ready is enough.
_behind := [fault | some faults in each; some fault in faults] if {
	each := [glances.faults_of(reference.id(workload)) | some workload in service.workloads]
	not [] in each
}

default _front := ""

_front := fronts.of(data.subject.namespace, data.subject.name)[0].id
