# METADATA
# description: The order in which one debugs a route or a Gateway by hand, for `statute explain`.
package statute.gateway.question.checklist

import data.statute.core.reference
import data.statute.gateway.model.attachment
import data.statute.gateway.model.holders
import data.statute.lib.kube

answer := [_written(step) | some step in _steps] if {
	input.kind in array.concat(data.statute.gateway.route_kinds, [_gateway_kind])
}

_gateway_kind := "gateway.networking.k8s.io/Gateway"

# A step with `unseen` words cannot be checked unless the input holds what `seen` lists.
_steps := [
	{
		"title": "The Gateway is accepted",
		"checks": [
			[(_gateways | _classes), ["class-not-found", "invalid-parameters", "unsupported-address"]],
			[_envoy_proxies, ["settings-invalid"]],
		],
		"seen": _gateways,
		"unseen": "no Gateway of this route is in the input",
	},
	{
		"title": "It has an address",
		"checks": [[_gateways, ["no-address"]]],
		"seen": _observed(_gateways),
		"unseen": "only a Gateway read from a cluster shows an address",
	},
	{
		"title": {true: "The listeners that the route uses are valid", false: "Its listeners are valid"}[_is_route],
		"checks": [[_suspect_owners, [
			"listener-invalid", "listener-conflict", "listenerset-not-allowed",
			"certificate-not-found", "certificate-invalid", "ref-not-permitted",
		]]],
		"seen": _gateways,
		"unseen": "no Gateway of this route is in the input",
	},
	{
		"title": {true: "The route attaches", false: "Routes that name it attach"}[_is_route],
		"checks": [[_routes, [
			"parent-not-found", "no-matching-parent", "not-allowed-by-listeners",
			"no-matching-hostname", "parent-not-serving", "rule-invalid", "route-shadowed", "redirect-loop",
		]]],
		"seen": {reference.to(route).id | some route in _route_objects; _names_a_gateway(route)},
		"unseen": {true: "it names no Gateway or ListenerSet", false: "no route in the input names it"}[_is_route],
	},
	{
		"title": "The reported status is current",
		"checks": [[_with_status, ["stale-status", "not-reconciled", "status-drift", "reported-failure"]]],
		"seen": _observed({input.id}),
		"unseen": "it was not read from a cluster",
	},
	{
		"title": "References resolve and are granted",
		"checks": [
			[_routes, ["ref-not-permitted", "backend-not-found", "backend-port", "backend-unsupported"]],
			[_backends, ["certificate-not-found", "certificate-invalid", "settings-invalid"]],
			[(_tls_policies | _policies), ["policy-invalid", "oidc-path-not-served"]],
		],
		"seen": {id | some id in _routes; data.computed[id].status.parents[0]},
		"unseen": "no route has a parent that serves it",
	},
	{
		"title": "Backends have ready endpoints",
		"checks": [[_routes, ["no-ready-endpoints"]], [_backends, ["selector-matches-no-pods"]]],
		"seen": {id | some id in _backends; data.facts["gateway.slices"][id]},
		"unseen": "the input holds no EndpointSlice of its backends",
	},
	{
		"title": "The proxy is running",
		"checks": [[_gateways, ["proxy-unavailable"]]],
		"seen": {id | some id in _gateways; data.facts["gateway.proxies"][id]},
		"unseen": "the input holds no proxy of Envoy Gateway's",
	},
	{
		"title": "The controller is running",
		"checks": [[_classes, ["controller-unhealthy"]]],
		"seen": {found | some found in data.facts["gateway.controllers"][data.params.gateway.controllerNamespace]},
		"unseen": "the input holds no controller of Envoy Gateway's",
	},
]

_written(step) := object.union(
	{"title": step.title, "checks": [{"on": id, "rules": [concat("/", ["gateway", rule]) | some rule in rules]} |
		some [ids, rules] in step.checks
		some id in ids
	]},
	{key: said | step.seen == set(); some key, said in {"unknown": true, "note": step.unseen}},
)

_observed(ids) := {id | some id in ids; data.facts.observed[id]}

default _is_route := false

_is_route if input.kind != _gateway_kind

_parent_ids(route) := {attachment.parent_id(route.metadata.namespace, ref) | some ref in route.spec.parentRefs}

_names_a_gateway(route) if {
	some id in _parent_ids(route)
	startswith(id, "gateway.networking.k8s.io/")
}

_route_objects := {reference.resolve(input)} if {
	_is_route
} else := {route |
	some kind in data.statute.gateway.route_kinds
	some there in data.objects[kind]
	some route in there
	some id in _parent_ids(route)
	data.facts["gateway.parents"][id][0].gateway == input.id
}

_routes contains reference.to(route).id if some route in _route_objects

_parents := {id | some id in _parent_ids(reference.resolve(input)); data.facts["gateway.parents"][id]} if {
	_is_route
} else := {member.id | some member in data.facts["gateway.sets"][input.id]}

_gateways contains parent.gateway if {
	some id in (_parents | {input.id})
	parent := data.facts["gateway.parents"][id][0]
}

_owners := _gateways | _parents

# A fault of a listener that the route does not use is not why the route fails.
_suspect_owners := set() if {
	_is_route
	route := reference.resolve(input)
	entries := attachment.entries with input as route
	{entry.parent.id | some entry in entries} == _parents
	every entry in entries {
		_has_valid_listeners(entry)
	}
} else := _owners

_has_valid_listeners(entry) if {
	used := {true: entry.named, false: [each.listener | some each in entry.reached]}[entry.reached == []]
	every listener in used {
		listener.valid
	}
}

_with_status := _owners | _routes

_classes contains kube.id("gateway.networking.k8s.io/GatewayClass", "", found.spec.gatewayClassName) if {
	some id in _gateways
	found := reference.resolve(data.facts["gateway.parents"][id][0].target)
}

_envoy_proxies contains reference.id(named) if {
	some id in _gateways
	some named in data.facts["gateway.parents"][id][0].envoy_proxy
}

_backends contains reference.target(ref, route, "/Service").id if {
	some route in _route_objects
	some rule in route.spec.rules
	some ref in rule.backendRefs
}

_tls_policies contains claim.id if {
	some id in _backends
	some claim in data.facts["gateway.tls_policies"][id]
}

_policies contains holders.of(kind, id, section).id if {
	some kind in data.statute.gateway.policy_kinds
	some [id, section] in _sections
}

_sections contains [id, ""] if some id in _with_status

_sections contains [id, listener.name] if {
	some id in _owners
	some listener in data.facts["gateway.parents"][id][0].listeners
}

_sections contains [reference.to(route).id, rule.name] if {
	some route in _route_objects
	some rule in route.spec.rules
}
