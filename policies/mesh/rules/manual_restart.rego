# METADATA
# title: Workload that Google will not restart
# description: >-
#   Google restarts only Deployments, so this workload's proxies stay on ISTIOD, which may be removed at
#   finalization. It is a warning once the cluster has moved, and an error once the fleet is Finalized.
# custom:
#   severity: info
#   kinds: [StatefulSet, DaemonSet, ReplicaSet, Pod, MeshFleet]
#   live: true
package statute.mesh.rules["manual-restart"]

import data.statute.lib.result
import data.statute.mesh.model.fleet
import data.statute.mesh.model.restart

_messages := {
	"info": "Google restarts only Deployments, so this %s will need a restart once the cluster is Completed",
	"warning": "the cluster has moved, and this %s needs a restart to leave ISTIOD before finalization",
	"error": "the fleet is Finalized, and this %s has not been restarted to leave ISTIOD",
}

report.restart contains result.violation(rego.metadata.chain(), finding) if {
	finding := {
		"severity": restart.severity,
		"path": ["kind"],
		"message": sprintf(_messages[restart.severity], [input.kind]),
		"fix": _fix,
	}
}

# The input seldom holds every workload.
report.fleet contains result.violation(rego.metadata.chain(), finding) if {
	fleet.this.phase == "Soaking"

	finding := {
		"path": fleet.this.path,
		"message": "Google restarts only Deployments, so you must restart StatefulSets and DaemonSets before the soak ends",
		"fix": "in each namespace of the mesh, run `kubectl rollout restart statefulset`, and the same for daemonset",
	}
}

default _fix := "recreate its Pods"

_fix := sprintf("kubectl rollout restart %s/%s -n %s", target) if {
	input.kind in {"DaemonSet", "StatefulSet"}
	target := [lower(input.kind), data.subject.name, data.subject.namespace]
} else := "recreate the Pod" if {
	input.kind == "Pod"
}
