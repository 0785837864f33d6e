# METADATA
# description: For `statute wait`, whether an object is ready at its current generation, and whether it ever will be.
package statute.readiness.question.progress

import data.statute.lib.value
import data.statute.readiness.model.owned

answer := {
	"waiting": _waiting,
	"failing": _failing,
	"assumed": _is_assumed,
	"waits_on": ["readiness/in-progress"],
	"may_heal": ["readiness/failed" | _is_unschedulable],
	"parts": _parts,
}

_object := data.objects[input.kind][input.namespace][input.name]

_readiness := data.computed[input.id].readiness

_conditions := value.list(value.map(_object, "status"), "conditions")

default _parts := []

_parts := owned.current(input.kind, _object) if {
	_waiting != ""
	not _last_seen < _object.metadata.generation
}

default _waiting := ""

_waiting := _readiness.message if {
	_readiness.state != "Current"
} else := sprintf("its status is of generation %v, and its spec is at %v", [_last_seen, generation]) if {
	generation := _object.metadata.generation
	_last_seen < generation
} else := "its controller has not reported yet" if {
	_is_unreported
} else := "the Job has not completed" if {
	input.kind == "batch/Job"
	not _holds("Complete", "True")
	not _holds("Suspended", "True")
} else := "its load balancer has no address yet" if {
	input.kind == "/Service"
	_object.spec.type == "LoadBalancer"
	not _object.status.loadBalancer.ingress[0]
}

# The generation that the status speaks of. Many controllers write it only on their conditions.
_last_seen := min({seen | some seen in _generations; is_number(seen); seen > 0})

_generations contains _object.status.observedGeneration

_generations contains condition.observedGeneration if {
	input.kind != "/Pod"
	some condition in _conditions
	condition.type in {"Accepted", "Available", "Programmed", "Ready"}
}

_generations contains max({condition.observedGeneration | some condition in _conditions}) if {
	input.kind != "/Pod"
	not _object.status.observedGeneration
}

# A custom kind with the status subresource has a controller, unless it is known for having none.
_is_unreported if {
	input.has_status
	regex.match(`^[^/]+\.[^/]+/`, input.kind)
	value.map(_object, "status") == {}
	not data.params.readiness.rows[input.kind]
	every pattern in _never_reporting {
		not glob.match(pattern, ["/"], input.kind)
	}
}

_never_reporting := [
	"*.istio.io/*",
	"argoproj.io/AppProject",
	"cilium.io/Cilium*NetworkPolicy",
	"flowcontrol.apiserver.k8s.io/*",
	"monitoring.coreos.com/{AlertmanagerConfig,PodMonitor,Probe,PrometheusRule,ScrapeConfig,ServiceMonitor}",
	"networking.k8s.io/*",
	"notification.toolkit.fluxcd.io/{Alert,Provider}",
	"source.toolkit.fluxcd.io/HelmRepository",
]

default _is_assumed := false

_is_assumed if data.facts["readiness.assumed"][input.id]

default _failing := ""

_failing := concat("; ", [_readiness.message, cause.message]) if {
	_readiness.state != "Current"
	some cause in data.facts["workload.causes"][input.id]
	cause.severity == "error"
	cause.rule != "workload/unschedulable"
} else := "the Pod has failed" if {
	input.kind == "/Pod"
	_object.status.phase == "Failed"
} else := min(_stuck_containers) if {
	input.kind == "/Pod"
	count(_stuck_containers) > 0
} else := [condition.message | some condition in _conditions; condition.type == "ReplicaFailure"][0] if {
	input.kind == "apps/ReplicaSet"
	_holds("ReplicaFailure", "True")
}

_containers := [container |
	some key in ["initContainerStatuses", "containerStatuses"]
	some container in _object.status[key]
]

_stuck_containers contains trim_suffix(text, ": ") if {
	some container in _containers
	waiting := container.state.waiting
	waiting.reason in _lasting_reasons
	text := sprintf("container %s is in %s: %s", [container.name, waiting.reason, value.text(waiting, "message")])
}

# A crash loop shows so between two waits.
_stuck_containers contains sprintf("container %s keeps exiting with status %v", [container.name, code]) if {
	some container in _containers
	container.restartCount > 0
	code := container.state.terminated.exitCode
	code != 0
}

_lasting_reasons := {
	"CrashLoopBackOff", "CreateContainerConfigError", "CreateContainerError", "ErrImageNeverPull", "ErrImagePull",
	"ImagePullBackOff", "InvalidImageName", "RunContainerError",
}

# An autoscaler may take minutes to add a node.
_is_unschedulable if {
	input.kind == "/Pod"
	_holds("PodScheduled", "False")
}

_holds(type, status) if {
	some condition in _conditions
	[condition.type, condition.status] == [type, status]
}
