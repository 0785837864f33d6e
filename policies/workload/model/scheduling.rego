# METADATA
# description: Whether any Node of the input could take the subject's Pod, if nothing else ran there.
package statute.workload.model.scheduling

import data.statute.lib.selector
import data.statute.lib.value
import data.statute.workload.model.pod
import data.statute.workload.model.quantity
import data.statute.workload.model.resources

nodes := data.facts["workload.nodes"].all

# METADATA
# description: |
#   If no Node fits, what keeps the Pod from each: a `rank` in the scheduler's order, `reason`, `path` and `fix`.
obstacles := [_obstacle(node) | some node in nodes] if {
	nodes
	_is_left_to_the_scheduler
	not _fits_somewhere
}

# A DaemonSet makes no Pod for a Node that it does not suit.
_is_left_to_the_scheduler if {
	data.subject.kind != "apps/DaemonSet"
	value.text(pod.spec, "nodeName") == ""
	value.text(pod.spec, "schedulerName") in {"", "default-scheduler"}
}

_fits_somewhere if {
	some node in nodes
	not _obstacle(node)
}

_obstacle(node) := _taint(node) if {
	_taint(node)
} else := _selector(node) if {
	_selector(node)
} else := _affinity(node) if {
	_affinity(node)
} else := _size(node)

_taint(node) := {
	"rank": 1,
	"reason": sprintf("had untolerated taint {%v: %v}", [taint.key, value.text(taint, "value")]),
	"path": pod.at(["tolerations"]),
	"fix": sprintf("tolerate the taint %v, or add a Node without it", [taint.key]),
} if {
	# A RuntimeClass may bring tolerations of its own.
	value.text(pod.spec, "runtimeClassName") == ""
	taint := [found | some found in node.taints; found.effect != "PreferNoSchedule"; not _is_tolerated(found)][0]
}

_selector(node) := {
	"rank": 2,
	"reason": "didn't match Pod's node selector",
	"path": pod.at(["nodeSelector", label]),
	"fix": sprintf("correct it, or label a Node %s=%v", [label, wanted]),
} if {
	[label, wanted] := min({[name, written] |
		some name, written in pod.spec.nodeSelector
		not node.labels[name] == written
	})
}

_affinity(node) := {
	"rank": 3,
	"reason": "didn't match Pod's node affinity",
	"path": pod.at(["affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution"]),
	"fix": "correct the affinity, or label a Node to match it",
} if {
	terms := pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms
	not _meets_any(node, terms)
}

_size(node) := {
	"rank": 4,
	"reason": sprintf("Insufficient %s", [resource]),
	"path": resources.path_of("requests", resource),
	"fix": sprintf("request less %s than %s, or add a larger Node", [resource, quantity.text(asked)]),
} if {
	[resource, asked] := min({[name, amount] |
		some name, amount in _requests
		amount > object.get(node.allocatable, name, 0)
	})
}

_requests := resources.total("requests")

_is_tolerated(taint) if {
	some toleration in pod.spec.tolerations
	value.text(toleration, "key") in {"", taint.key}
	value.text(toleration, "effect") in {"", taint.effect}
	_takes_value(toleration, value.text(taint, "value"))
} else if {
	# The API server adds these two.
	taint.effect == "NoExecute"
	taint.key in {"node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"}
}

_takes_value(toleration, tainted) if {
	not value.text(toleration, "operator") in {"", "Equal"}
} else if {
	value.text(toleration, "value") == tainted
}

# A term with no requirement matches no Node.
_meets_any(node, terms) if {
	some term in terms
	requirements := array.concat(
		[[requirement, node.labels] | some requirement in value.list(term, "matchExpressions")],
		[[requirement, {"metadata.name": node.name}] | some requirement in value.list(term, "matchFields")],
	)
	requirements != []
	every pair in requirements {
		_meets(pair[0], pair[1])
	}
}

_meets(requirement, labels) if {
	requirement.operator == "Gt"
	to_number(labels[requirement.key]) > to_number(requirement.values[0])
} else if {
	requirement.operator == "Lt"
	to_number(labels[requirement.key]) < to_number(requirement.values[0])
} else if {
	selector.matches({"matchExpressions": [requirement]}, labels)
}
