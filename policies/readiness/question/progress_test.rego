package statute.readiness.question.progress_test

import data.statute.readiness.question.progress

# The answer for an object whose readiness is Current.
_progress(kind, fields) := found if {
	obj := object.union({"metadata": {"name": "web", "namespace": "shop", "generation": 2}}, fields)
	found := progress.answer with input as {"id": "web", "kind": kind, "namespace": "shop", "name": "web"}
		with input.has_status as true
		with data.objects as {kind: {"shop": {"web": obj}}}
		with data.computed as {"web": {"readiness": {"state": "Current", "message": ""}}}
}

_ready_at(generation) := {"status": {"conditions": [{
	"type": "Ready", "status": "True",
	"observedGeneration": generation,
}]}}

test_waits[name] if {
	some name, [kind, fields] in {
		"older generation": ["example.com/Widget", _ready_at(1)],
		"no status yet": ["example.com/Widget", {}],
		"running Job": ["batch/Job", {"status": {"active": 1}}],
		"load balancer": ["/Service", {"spec": {"type": "LoadBalancer"}}],
	}
	_progress(kind, fields).waiting != ""
}

test_done[name] if {
	some name, [kind, fields] in {
		"current generation": ["example.com/Widget", _ready_at(2)],
		"kind that never reports": ["monitoring.coreos.com/ServiceMonitor", {}],
		"completed Job": ["batch/Job", {"status": {"conditions": [{"type": "Complete", "status": "True"}]}}],
		"no spec": ["/Service", {}],
	}
	found := _progress(kind, fields)
	[found.waiting, found.failing] == ["", ""]
}

_pod(state) := _progress("/Pod", {"status": {"containerStatuses": [container]}}) if {
	container := {"name": "app", "restartCount": 1, "state": state}
}

test_crash_loop_fails if contains(_pod({"waiting": {"reason": "CrashLoopBackOff"}}).failing, "CrashLoopBackOff")

test_crash_loop_between_two_waits_fails if contains(_pod({"terminated": {"exitCode": 3}}).failing, "status 3")

test_starting_is_no_failure if _pod({"waiting": {"reason": "ContainerCreating"}}).failing == ""
