# METADATA
# description: Kinds that keep conditions for each listener, parent, ancestor or router.
package statute.readiness.model.nested

import data.statute.lib.words
import data.statute.readiness.model.conditions
import data.statute.readiness.model.say
import data.statute.readiness.model.signals

# Any vendor's policy for the Gateway API reports under ancestors.
verdict := _gateway if {
	data.subject.kind == "gateway.networking.k8s.io/Gateway"
} else := _attached({"parents", "ancestors"}) if {
	startswith(data.subject.kind, "gateway.networking.k8s.io/")
	regex.match(`Route$|^BackendTLSPolicy$`, input.kind)
} else := _attached({"ancestors"}) if {
	input.status.ancestors[0].ancestorRef
} else := _attached({"ancestors"}) if {
	regex.match(`^gateway\.envoyproxy\.io/\w+Policy$`, data.subject.kind)
} else := _attached({"ingress"}) if {
	data.subject.kind == "route.openshift.io/Route"
}

_gateway := say.in_progress(["status", "conditions"], sprintf("its controller has not reported %s=True", [type])) if {
	type := [one | some one in ["Accepted", "Programmed"]; not conditions.holds(one)][0]
} else := found if {
	found := _first_signal(_nested({"listeners"}))
} else := say.current("Accepted=True, Programmed=True")

_attached(keys) := say.in_progress(["status"], "no controller has reported on this generation") if {
	_nested(keys) == {}
} else := found if {
	found := _first_signal(_nested(keys))
} else := say.current("what it is attached to reports no trouble")

_nested(keys) := {["status", key, i, "conditions", j]: condition |
	some key in keys
	some i, j
	condition := input.status[key][i].conditions[j]
	is_object(condition)
	not _outdated(condition)
}

_outdated(condition) if {
	is_number(condition.observedGeneration)
	condition.observedGeneration < input.metadata.generation
}

_first_signal(nested) := say.in_progress(path, message) if {
	path := min({at | some at, condition in nested; signals.of_condition(condition)})
	message := sprintf("%s has %s", [words.path(array.slice(path, 0, 3)), conditions.describe(nested[path])])
}
