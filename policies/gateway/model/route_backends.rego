# METADATA
# description: The backend references of the route that is the input.
package statute.gateway.model.route_backends

import data.statute.core.reference
import data.statute.gateway.model.backend
import data.statute.gateway.model.faults
import data.statute.gateway.model.filters
import data.statute.gateway.model.grants
import data.statute.gateway.model.route_filters
import data.statute.gateway.model.route_rules
import data.statute.gateway.profile
import data.statute.gateway.settings.proxy_settings

# The filters that call a backend, and the field that holds their settings.
_calling_filters := {"ExternalAuth": "externalAuth", "RequestMirror": "requestMirror"}

# The references that need a close look, in order. Most need none.
_notable := sort(array.concat(
	[{"path": ["spec", "rules", r, "backendRefs", b], "ref": ref} |
		some r, rule in route_rules.rules
		some b, ref in rule.backendRefs
		not _is_plain(ref)
	],
	[{"path": ["spec", "rules", r, "filters", f, field, "backendRef"], "ref": filter[field].backendRef} |
		some r, rule in route_rules.filtered
		some f, filter in rule.filters
		field := _calling_filters[filter.type]
	],
))

# METADATA
# description: Whether none of a rule's own references is notable. The first branch is the usual case, and quicker.
all_plain if {
	input.kind != "UDPRoute"
	namespace := input.metadata.namespace
	references := {object.remove(ref, {"weight"}) | ref := input.spec.rules[_].backendRefs[_]}
	count([name |
		some {"name": name, "port": port} in references
		_is_plain_port(namespace, name, port)
	]) == count(references)
} else if {
	_notable == []
}

# A fast path for the usual reference: to a TCP port of a Service that the route may use.
_is_plain(ref) if {
	data.params.gateway.fastPaths
	_is_plain_port(_plain_namespace(object.remove(ref, {"name"})), ref.name, ref.port)
}

_plain_namespace(ref) := namespace if {
	input.kind != "UDPRoute"
	not ref.filters
	object.get(ref, "kind", "Service") == "Service"
	object.get(ref, "group", "") == ""

	namespace := object.get(ref, "namespace", input.metadata.namespace)
	referrer := {"apiVersion": input.apiVersion, "kind": input.kind, "metadata": {"namespace": input.metadata.namespace}}
	grants.allow(referrer, {"kind": "/Service", "namespace": namespace, "name": ""})
}

_is_plain_port(namespace, name, number) if {
	_has_tcp_port(data.objects["/Service"][namespace][name].spec.ports, number)
	not data.facts["gateway.notable_services"][concat("/", ["/Service", namespace, name])]
}

_has_tcp_port(ports, number) if {
	is_array(ports)
	some port in ports
	port.port == number
	object.get(port, "protocol", "TCP") == "TCP"
}

# METADATA
# description: The notable references as uses under a profile. The controller never comes to those behind a bad pattern.
uses(name) := [{"ref": each.ref, "path": each.path, "referrer": input, "profile": name} |
	skipped := {[bad.path[2], "backendRefs"] | some bad in route_rules.bad_patterns(name)}
	some each in _notable
	not array.slice(each.path, 2, 4) in skipped
]

# METADATA
# description: The first fault of a use.
fault(use) := first if {
	first := _unreachable(use)
} else := first if {
	carries_traffic(use)
	first := _unserved(use)
}

_unreachable(use) := first if {
	first := _misplaced_filter(use)
} else := first if {
	first := backend.unresolved(use)
} else := backend.refused(use)

# METADATA
# description: Whether a use resolves and has some weight.
carries_traffic(use) if {
	object.get(use.ref, "weight", 1) != 0
	not _unreachable(use)
}

_unserved(use) := first if {
	first := backend.unusable(use)
} else := first if {
	first := backend.no_endpoints(use)
	first.reason
} else := object.union(min(bad), {"reason": "InvalidBackendFilters", "on_backend": true}) if {
	profile.table[use.profile].limits_backend_filters
	path := array.concat(use.path, ["filters"])
	bad := filters.found(use.ref.filters, path, use.profile) | route_filters.not_found(use.ref.filters, path)
	bad != set()
} else := first if {
	first := _misused_resolver(use)
} else := backend.no_endpoints(use)

_misplaced_filter(use) := backend.fault(use, "backend-unsupported", "misplaced-filter", {
	"reason": "UnsupportedRefValue",
	"curable": false,
	"path": array.concat(use.path, ["filters", misplaced[0], "type"]),
	"controller": profile.table[use.profile].title,
	"type": object.get(use.ref.filters[misplaced[0]], "type", ""),
}) if {
	profile.table[use.profile].limits_backend_filters
	route_rules.is_http
	misplaced := [i | some i, filter in use.ref.filters; not _suits_a_backend(filter)]
	misplaced != []
}

_suits_a_backend(filter) if filters.header_modifiers[filter.type]

_suits_a_backend(filter) if {
	input.kind == "HTTPRoute"
	filter.type == "URLRewrite"
	not filter.urlRewrite.path
}

_suits_a_backend(filter) if {
	input.kind == "HTTPRoute"
	route_filters.target(filter)
}

_unsupported := {"reason": "UnsupportedValue"}

_misused_resolver(use) := backend.fault(use, "backend-unsupported", "resolver-rewritten", _unsupported) if {
	backend.is_dynamic_resolver(use)
	some filter in route_rules.rules[use.path[2]].filters
	route_filters.spec(filter).urlRewrite.hostname.type == "PathRegex"
} else := backend.fault(use, "backend-unsupported", "resolver-not-alone", {"reason": "InvalidBackendRef"}) if {
	backend.is_dynamic_resolver(use)
	count(route_rules.rules[use.path[2]].backendRefs) > 1
}

# METADATA
# description: The faults of all references under a profile, in order.
found(name) := array.concat([_by_rule(fault(use)) | some use in uses(name)], [each |
	profile.table[name].envoy_apis
	some r, rule in route_rules.filtered
	some each in route_filters.not_found(rule.filters, ["spec", "rules", r, "filters"])
])

# What would drop a rule only spoils the backend if it is among the backend's own filters.
_by_rule(each) := object.union(each, {"rule": "backend-unsupported", "what": "bad-filter", "cause": each}) if {
	each.on_backend
	each.rule
} else := each

# METADATA
# description: The faults that references have only under the parent of an entry.
# scope: document
under(entry) := [_under(entry, use) |
	profile.table[entry.parent.profile].envoy_apis
	some use in uses(entry.parent.profile)
	not fault(use)
	carries_traffic(use)
]

_under(entry, use) := faults.because(inherited, "InvalidBackendTLS") if {
	backend.uses_tls(use)
	envoy_proxy := reference.resolve(entry.parent.envoy_proxy[0])
	inherited := faults.inherited(envoy_proxy, proxy_settings.client_certificate_fault(envoy_proxy), use.path)
} else := backend.fault(use, "backend-unsupported", "resolver-terminated", {"reason": "UnsupportedValue"}) if {
	input.kind == "TLSRoute"
	backend.is_dynamic_resolver(use)
	entry.reached[_].listener.mode == "Terminate"
}
