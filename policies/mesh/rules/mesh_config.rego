# METADATA
# title: MeshConfig that the new control plane lacks
# description: >-
#   Google lists this field of MeshConfig, or of a pod's proxy.istio.io/config, as unsupported by
#   TRAFFIC_DIRECTOR.
# custom:
#   severity: error
#   kinds: [ConfigMap, Pod, Deployment, StatefulSet, DaemonSet, ReplicaSet, Job, CronJob]
package statute.mesh.rules["mesh-config"]

import data.statute.lib.result
import data.statute.lib.words
import data.statute.mesh.model.embedded
import data.statute.mesh.model.fields
import data.statute.mesh.model.pod
import data.statute.mesh.support.config

report.platform contains result.violation(rego.metadata.chain(), finding) if {
	some place in embedded.places(embedded.mesh_config, config.mesh)
	finding := _finding(place, ["data", "mesh"])
}

report.platform contains result.violation(rego.metadata.chain(), finding) if {
	text := embedded.mesh_config
	not embedded.is_map(text)
	not _empty(text)

	finding := {"path": ["data", "mesh"], "message": embedded.no_map("data.mesh", text), "fix": "correct the YAML"}
}

report.workload contains result.violation(rego.metadata.chain(), finding) if {
	some place in embedded.places(pod.annotations["proxy.istio.io/config"], config.proxy)
	finding := _finding(place, pod.annotation_path("proxy.istio.io/config"))
}

_empty(text) if embedded.parse(text) == null

_finding(place, path) := {"path": path, "key": field, "message": message, "fix": "remove the field"} if {
	fields.unsupported(place)
	field := words.path(place.path)
	message := sprintf("TRAFFIC_DIRECTOR does not support %s", [field])
}
