# METADATA
# description: Gates a pod, counts its proxies, and notes whether it will need a restart.
package statute.mesh.stage.workload

import data.statute.mesh.model.gate
import data.statute.mesh.model.pod
import data.statute.mesh.model.restart
import data.statute.mesh.rules["invalid-annotation"] as invalid_annotation
import data.statute.mesh.rules["mesh-config"] as mesh_config
import data.statute.mesh.rules["proxy-binary"] as proxy_binary
import data.statute.mesh.rules["unsupported-annotation"] as unsupported_annotation

facts := array.flatten([gate.verdict(_broken), _proxies, _unattended]) if pod.template

facts := [] if not pod.template

_broken := gate.broken(union({
	invalid_annotation.report.workload,
	mesh_config.report.workload,
	proxy_binary.report.workload,
	unsupported_annotation.report.workload,
}))

default _proxies := []

_proxies := gate.usage("proxies", pod.copies) if {
	pod.has_proxy
}

_unattended := [{"index": "mesh.unattended", "key": data.subject.id, "value": true} | restart.unattended]
