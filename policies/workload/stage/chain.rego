# METADATA
# description: Hangs a workload that will not be ready under its Service.
package statute.workload.stage.chain

import data.statute.workload.model.glances

glance := object.union(link, {"under": _service}) if {
	link := glances.link(glances.faults_of(data.subject.id), [], "will not be ready", "may not be ready")
}

default _service := ""

_service := found if {
	id := data.subject.id
	found := data.facts["workload.selected_by"][id][0]
}
