# METADATA
# description: |
#   What is wrong with one listener by itself. A fault `sets` conditions, a later
#   one winning, and makes the listener invalid unless it is `harmless`.
package statute.gateway.model.listener_faults

import data.statute.gateway.model.class
import data.statute.gateway.model.faults
import data.statute.gateway.model.gateway
import data.statute.gateway.model.kinds
import data.statute.gateway.profile
import data.statute.lib.selector

# METADATA
# description: The faults of a listener, in order.
of(listener) := [class.as_far_as_known(fault) |
	some found in [
		[fault | fault := _selector(listener)],
		[fault | fault := _protocol(listener)],
		_route_kinds(listener),
		[fault | fault := _tls(listener)],
		_certificates(listener),
		[fault | fault := _client_validation(listener)],
		[fault | fault := _hostname(listener)],
	]
	some fault in found
]

_fault(listener, what, field, more) := object.union(
	{
		"rule": "listener-invalid",
		"what": what,
		"path": array.concat(listener.path, field),
		"key": listener.name,
		"compared": [listener.protocol, listener.mode],
		"listener": object.filter(listener, ["name", "protocol", "servable"]),
		"sets": [_fails("Programmed", "Invalid")],
	},
	more,
)

_fails(type, reason) := {"type": type, "status": "False", "reason": reason}

_own_demand := {"controller": class.behaviours.title}

_selector(listener) := _fault(listener, "bad-selector", ["allowedRoutes", "namespaces", "selector"], {}) if {
	listener.namespaces.from == "Selector"
	not _has_sound_selector(listener.namespaces)
}

_has_sound_selector(rule) if selector.malformed_expressions(rule.selector) == []

_protocol(listener) := _fault(listener, "vendor-protocol", ["protocol"], more) if {
	has_vendors_protocol(listener)
	more := {"rule": "not-modelled", "unverified": "controller-specific", "sets": _unsupported}
} else := _fault(listener, "unsupported-protocol", ["protocol"], more) if {
	listener.family == ""
	more := object.union(
		{"sets": _unsupported, "supported": class.behaviours.protocols},
		{"controller": class.behaviours.title | listener.protocol in profile.table.standard.protocols},
	)
} else := _fault(listener, "unexpected-listener", ["protocol"], object.union(_own_demand, more)) if {
	expected := class.behaviours.only_listeners
	expected != []
	shape := {"protocol": listener.protocol, "port": listener.port, "tls": _tls_mode(listener)}
	[wanted | some wanted in expected; object.subset(shape, wanted)] == []
	more := {"sets": _unsupported, "harmless": true, "expected": expected, "compared": shape}
}

_tls_mode(listener) := listener.mode if {
	listener.spec.tls
} else := ""

_unsupported := array.concat([_fails("Accepted", "UnsupportedProtocol")], [programmed |
	class.behaviours.unsupported_protocol_programmed
	programmed := {"type": "Programmed", "status": "True", "reason": "Programmed"}
])

# METADATA
# description: |
#   Whether only the controller knows what a listener serves. Meshes use HBONE; others give their protocols a domain.
has_vendors_protocol(listener) if {
	class.behaviours.allows_extensions
	regex.match(`^HBONE$|/`, listener.protocol)
}

_route_kinds(listener) := [_fault(listener, "unservable-kind", ["allowedRoutes", "kinds", i], more) |
	not has_vendors_protocol(listener)
	some i, wanted in listener.spec.allowedRoutes.kinds
	kind := concat("/", [object.get(wanted, "group", "gateway.networking.k8s.io"), object.get(wanted, "kind", "")])
	not trim_prefix(kind, "gateway.networking.k8s.io/") in listener.servable

	more := object.union(kinds.leeway(kind, class.behaviours), {
		"key": concat(" ", [listener.name, kind]),
		"kind": kind,
		"sets": [_fails("ResolvedRefs", "InvalidRouteKinds")],
		"harmless": {"always": false, "never": true, "if-all": listener.kinds != []}[_unservable_invalidates],
	})
]

_unservable_invalidates := class.behaviours.unservable_kind_invalidates

_tls(listener) := _fault(listener, "needless-tls", ["tls"], {}) if {
	listener.family in {"http", "tcp", "udp"}
	listener.spec.tls
} else := _fault(listener, "no-tls", ["protocol"], {"sets": _without_tls}) if {
	listener.family == "tls"
	not listener.spec.tls
	not _needs_no_certificate(listener)
} else := _fault(listener, "https-passthrough", ["tls", "mode"], more) if {
	[listener.protocol, listener.mode] == ["HTTPS", "Passthrough"]
	more := {"sets": [_fails("Programmed", "UnsupportedTLSMode")]}
} else := _fault(listener, "no-certificate", ["tls"], {}) if {
	[listener.family, listener.mode, listener.certificates] == ["tls", "Terminate", []]
	not _needs_no_certificate(listener)
} else := _fault(listener, "needless-certificate", ["tls", "certificateRefs"], _own_demand) if {
	class.behaviours.passthrough_refuses_certificates
	[listener.protocol, listener.mode] == ["TLS", "Passthrough"]
	listener.spec.tls.certificateRefs[0]
} else := _fault(listener, "too-many-certificates", ["tls", "certificateRefs"], object.union(_own_demand, more)) if {
	count(listener.certificates) > class.behaviours.most_certificates
	more := {"most": class.behaviours.most_certificates, "sets": [_fails("ResolvedRefs", "InvalidCertificateRef")]}
}

_without_tls := array.concat(
	[_fails("Programmed", "Invalid")],
	[_fails("Accepted", "UnsupportedProtocol") | class.behaviours.tls_placeholders],
)

# A cloud's load balancer keeps its certificates outside the cluster, and a mesh issues its own.
_needs_no_certificate(listener) if {
	class.behaviours.certificates_elsewhere
	count(listener.spec.tls.options) > 0
}

_needs_no_certificate(_) if {
	class.behaviours.certificates_elsewhere
	input.metadata.annotations["networking.gke.io/certmap"]
}

_needs_no_certificate(listener) if {
	class.behaviours.tls_placeholders
	listener.own
	not listener.spec.tls
	input.spec.allowedListeners
}

_certificates(listener) := [object.union(faults.keyed(fault, [listener.name, fault.target.id]), effect) |
	bad := [verdict.fault | some verdict in listener.certificates]
	some fault in bad
	effect := _effect(bad, count(listener.certificates))
]

_effect(bad, total) := effect if {
	count(bad) < total
	effect := {
		"partly-resolved": {"harmless": true, "sets": [_fails("ResolvedRefs", "PartiallyInvalidCertificateRef")]},
		"resolved": {"harmless": true, "sets": []},
	}[class.behaviours.some_bad_certificates]
} else := {"sets": array.concat([_fails("ResolvedRefs", "RefNotPermitted")], unaccepted)} if {
	{fault.reason | some fault in bad} == {"RefNotPermitted"}
	unaccepted := [_fails("Accepted", "NoValidCACertificate") | class.behaviours.ungranted_certificate_is_ca]
} else := {"sets": [_fails("ResolvedRefs", "InvalidCertificateRef")]}

# The Gateway's reference is what to edit, so this has no rule.
_client_validation(listener) := object.union(faults.inherited(input, fault, listener.path), effect) if {
	listener.protocol == "HTTPS"
	fault := gateway.port_validation_fault(listener.port)
	programmed := {true: fault.reason, false: "Invalid"}[class.behaviours.repeats_client_ca_fault]
	effect := {"harmless": fault.fatal == false, "sets": array.flatten([
		_fails("ResolvedRefs", fault.reason),
		[_fails("Programmed", programmed) | fault.fatal],
		[_fails("Accepted", "NoValidCACertificate") | fault.fatal],
	])}
}

_hostname(listener) := _fault(listener, "needless-hostname", ["hostname"], {}) if {
	listener.family in {"tcp", "udp"}
	listener.hostname != ""
}
