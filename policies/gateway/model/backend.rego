# METADATA
# description: |
#   The checks of one backend reference, for routes and policies alike.
#   A `use` has the `ref`, its `path`, the `referrer`, and the name of the `profile`.
package statute.gateway.model.backend

import data.statute.core.reference
import data.statute.gateway.model.ca
import data.statute.gateway.model.endpoints
import data.statute.gateway.model.faults
import data.statute.gateway.model.grants
import data.statute.gateway.model.kinds
import data.statute.gateway.model.mesh
import data.statute.gateway.profile
import data.statute.gateway.settings.backend_settings
import data.statute.lib.value

_kinds := {
	"Service": "/Service",
	"ServiceImport": "multicluster.x-k8s.io/ServiceImport",
	"Backend": "gateway.envoyproxy.io/Backend",
}

_behaviours(use) := profile.table[use.profile]

# METADATA
# description: What a use points at.
target(use) := reference.target(object.remove(use.ref, ["group"]), use.referrer, _kinds[kind]) if {
	_behaviours(use).goes_by_kind
	value.text(use.ref, "group") in {"", "multicluster.x-k8s.io", "gateway.envoyproxy.io"}
	kind := reference.short_kind(_as_written(use).kind)
	_kinds[kind]
} else := reference.target(object.remove(use.ref, ["group", "kind"]), use.referrer, "/Service") if {
	_behaviours(use).imports_are_services
	_as_written(use).kind == _kinds.ServiceImport
	not reference.resolve(_as_written(use))
} else := _as_written(use)

_as_written(use) := reference.target(use.ref, use.referrer, "/Service")

_found(use) := reference.resolve(target(use))

_protocol(use) := "UDP" if {
	use.referrer.kind == "UDPRoute"
} else := "TCP"

_ports(use) := found if {
	found := value.list(value.map(_found(use), "spec"), "ports")
} else := []

# METADATA
# description: The port of the Service that a use names; never its targetPort.
port(use) := [candidate |
	some candidate in _ports(use)
	candidate.port == use.ref.port
	endpoints.protocol(candidate) == _protocol(use)
][0]

# METADATA
# description: |
#   A fault of a use, with the reason that its profile gives for it, if any. `more` adds to it or overrules it.
fault(use, rule, what, more) := object.union_n([
	{
		"rule": rule,
		"what": what,
		"path": array.concat(use.path, [object.get(more, "field", "name")]),
		"key": target(use).id,
		"related": [reference.related(target(use))],
		"target": target(use),
	},
	{"reason": reason | reason := _behaviours(use).backend_reasons[what]},
	more,
])

# METADATA
# description: The first reason why the reference does not lead to a port that the controller may use.
unresolved(use) := _other_kind(use) if {
	not target(use).kind in _behaviours(use).backend_kinds
} else := grants.fault(use.referrer, target(use), use.path) if {
	_lacks_grant(use)
} else := fault(use, "backend-port", "no-port", _port_details(use)) if {
	_has_ports(use)
	object.get(use.ref, "port", null) == null
} else := fault(use, "backend-unsupported", "disabled", {"field": "kind"}) if {
	target(use).kind == _kinds.Backend
	not data.params.gateway.backendAPI
} else := faults.because(_not_found(use), "BackendNotFound") if {
	_is_missing(target(use))
} else := fault(use, "backend-unsupported", "external-name", more) if {
	target(use).kind == "/Service"
	_found(use).spec.type == "ExternalName"
	more := {
		"never": {"controller": _behaviours(use).title},
		"maybe": {"unverified": "controller-specific"},
	}[_behaviours(use).external_names]
} else := _wrong_port(use)

_lacks_grant(use) if {
	_behaviours(use).needs_grants
	not grants.allow(use.referrer, target(use))
}

_has_ports(use) if target(use).kind in {_kinds.Service, _kinds.ServiceImport}

_is_missing(named) if {
	named.kind != "networking.istio.io/Hostname"
	faults.is_missing(named)
}

_is_missing(named) if {
	named.kind == "networking.istio.io/Hostname"
	not mesh.knows(named.name)
}

# A dump may leave out a kind, and then the controller knows better.
_not_found(use) := object.union(
	faults.not_found("backend-not-found", target(use), array.concat(use.path, ["name"])),
	_unless_reported(use.referrer),
)

_wrong_port(use) := fault(use, "backend-port", "no-such-port", object.union(_port_details(use), more)) if {
	_has_ports(use)
	_found(use)
	not _found(use).spec.type == "ExternalName"
	not port(use)
	more := {"field": "port", "compared": [offered.port | some offered in _ports(use)]}
} else := fault(use, "backend-port", "other-port", object.union(_port_details(use), more)) if {
	target(use).kind == "gateway.networking.x-k8s.io/XBackend"
	use.ref.port != _found(use).spec.port.port
	more := {"field": "port", "ports": [_found(use).spec.port], "compared": _found(use).spec.port}
}

_port_details(use) := {
	"key": sprintf("%s %v", [target(use).id, object.get(use.ref, "port", "")]),
	"port": object.get(use.ref, "port", null),
	"protocol": _protocol(use),
	"ports": _ports(use),
}

# A route hands some requests on to other routes. That needs no grant.
_delegation_kinds := {"delegation.kgateway.dev/label", "gateway.networking.k8s.io/HTTPRoute"}

# Kinds that exist only to be backends, for controllers that have the extension.
_extension_kinds := {
	"agentgateway.dev/AgentgatewayBackend",
	"application-networking.k8s.aws/ServiceImport",
	"gateway.kgateway.dev/Backend",
	"gateway.networking.x-k8s.io/XBackend",
	"gloo.solo.io/Upstream",
	"inference.networking.k8s.io/InferencePool",
	"inference.networking.x-k8s.io/InferencePool",
	"net.gke.io/ServiceImport",
	"networking.istio.io/Hostname",
	"traefik.io/TraefikService",
}

_left_open := {"field": "kind", "unverified": "controller-specific"}

_other_kind(use) := fault(use, "not-modelled", "delegation", _left_open) if {
	_behaviours(use).allows_extensions
	target(use).kind in _delegation_kinds
} else := grants.fault(use.referrer, target(use), use.path) if {
	target(use).kind in _extension_kinds
	_behaviours(use).allows_extensions
	_lacks_grant(use)
} else := fault(use, "backend-unsupported", "extension-kind", _left_open) if {
	target(use).kind in _extension_kinds
} else := fault(use, "backend-unsupported", "wrong-kind", more) if {
	more := object.union({"field": "kind", "curable": false}, kinds.leeway(target(use).kind, _behaviours(use)))
}

_backend_api(use) := _found(use) if target(use).kind == _kinds.Backend

# METADATA
# description: Whether a use is of a Backend that takes its address from each request.
is_dynamic_resolver(use) if _backend_api(use).spec.type == "DynamicResolver"

# METADATA
# description: Why no route may use a Backend.
refused(use) := faults.because(faults.inherited(_backend_api(use), first, use.path), first.reason) if {
	first := min(backend_settings.invalid(_backend_api(use)))
} else := fault(use, "backend-unsupported", "unix-socket", {}) if {
	[endpoint | some endpoint in _backend_api(use).spec.endpoints; is_object(endpoint.unix)] != []
}

# METADATA
# description: The first reason why a resolved reference cannot be connected to.
unusable(use) := _bad_tls(use, source, first) if {
	source := tls_policy(use)
	first := policy_ca_fault(source, use.profile)
	first.fatal
} else := _bad_tls(use, _backend_api(use), first) if {
	first := backend_settings.tls_fault(_backend_api(use))
} else := fault(use, "backend-unsupported", "mixed-endpoints", {}) if {
	count(address_types(use)) > 1
}

# METADATA
# description: Whether the endpoints of a use are given by "name", by "address", or both.
address_types(use) := {{true: "name", false: "address"}[is_object(object.get(endpoint, "fqdn", null))] |
	some endpoint in _backend_api(use).spec.endpoints
} if {
	target(use).kind == _kinds.Backend
} else := {"address"}

_bad_tls(use, source, first) := object.union(
	faults.inherited(source, first, use.path),
	{"reason": reason | reason := _behaviours(use).backend_reasons["bad-tls"]},
)

# METADATA
# description: Whether the proxy speaks TLS to the backend.
# scope: document
uses_tls(use) if tls_policy(use)

uses_tls(use) if _backend_api(use).spec.tls

# METADATA
# description: The oldest BackendTLSPolicy for the port, else the oldest for the whole backend.
tls_policy(use) := reference.resolve([claim |
	claims := data.facts["gateway.tls_policies"][target(use).id]
	some wanted in array.concat(_sections(use), [""])
	some claim in claims
	claim.section == wanted
][0])

_sections(use) := [sprintf("%v", [number]) | number := use.ref.port] if {
	target(use).kind == _kinds.Backend
} else := [name | name := port(use).name]

# METADATA
# description: What is wrong with the CAs of a BackendTLSPolicy under a profile.
policy_ca_fault(found, name) := ca.fault(validation, found, ["spec", "validation"], profile.table[name]) if {
	validation := object.get(found, ["spec", "validation"], {})
	not validation.wellKnownCACertificates == "System"
}

# METADATA
# description: A port behind which nothing is ready.
no_endpoints(use) := fault(use, "no-ready-endpoints", what, {
	"port": use.ref.port,
	"related": array.concat([reference.related(target(use))], endpoints.slices(target(use))),
	"pods": endpoints.unready_pods(target(use).id, port(use)),
	"referrer_kind": use.referrer.kind,
}) if {
	what := {"none": "no-endpoints", "unready": "none-ready"}[endpoints.state(target(use).id, port(use))]
}

_unless_reported(referrer) := {"unverified": "reported-otherwise"} if {
	not data.params.complete
	grants.reported_resolved(referrer)
} else := {}
