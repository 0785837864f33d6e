# METADATA
# description: For `statute wait`, whether a route is accepted and served.
package statute.gateway.question.progress

import data.statute.core.reference
import data.statute.lib.value

answer := {
	"waiting": _waiting,
	"failing": _failing,
	"waits_on": ["gateway/not-reconciled", "gateway/parent-not-serving", "gateway/stale-status"],
	"may_heal": array.concat(_starting, ["gateway/reported-failure" | input.kind == _gateway]),
	"causes": array.concat(_parents, _backend_pods),
} if {
	regex.match(`^gateway\.(networking\.k8s|envoyproxy)\.io/`, input.kind)
}

# These are errors for as long as Pods and load balancers start.
_starting := [
	"gateway/controller-unhealthy",
	"gateway/no-address",
	"gateway/no-ready-endpoints",
	"gateway/proxy-unavailable",
]

_gateway := "gateway.networking.k8s.io/Gateway"

_route := data.objects[input.kind][input.namespace][input.name] if input.kind in data.statute.gateway.route_kinds

_parent_targets := [reference.target(ref, _route, _gateway) | some ref in _route.spec.parentRefs]

_parents := [target.id | some target in _parent_targets]

default _waiting := ""

_waiting := [sprintf("%s is not programmed: %s", [reference.label(target), _says(condition)]) |
	some target in _parent_targets
	some condition in reference.resolve(target).status.conditions
	[condition.type, condition.status] == ["Programmed", "False"]
][0]

default _failing := ""

_failing := [sprintf("its controller reports %s=False: %s", [condition.type, _says(condition)]) |
	some parent in _route.status.parents
	some condition in parent.conditions
	condition.type in {"Accepted", "ResolvedRefs"}
	condition.status == "False"
	condition.reason != "Pending"
	object.get(condition, "observedGeneration", _route.metadata.generation) == _route.metadata.generation
][0]

_says(condition) := trim_suffix(concat(", ", [value.text(condition, "reason"), value.text(condition, "message")]), ", ")

_backend_pods := sort({reference.target({"name": name}, service, "/Pod").id |
	some rule in _route.spec.rules
	some ref in rule.backendRefs
	target := reference.target(ref, _route, "/Service")
	service := reference.resolve(target)
	some slice in data.facts["gateway.slices"][target.id]
	some name in slice.unready_pods
})
