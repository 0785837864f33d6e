# METADATA
# description: |
#   What Gateway API asks of every controller. Where it leaves a reason or an order open, this has Envoy Gateway's.
package statute.gateway.profile.standard

# METADATA
# description: The behaviours, each with what it means.
behaviours := object.union_n([_controller, _gateways, _listeners, _certificates, _attachment, _rules, _backends])

_controller := {
	"title": "the controller",
	# The controller is not known, so what Gateway API leaves to it is never an error.
	"allows_extensions": true,
	# EnvoyProxy, HTTPRouteFilter and Envoy Gateway's policies apply.
	"envoy_apis": false,
	# It also serves routes and BackendTLSPolicies that name a Service, with no Gateway.
	"mesh": false,
	# Its classes exist without being applied.
	"built_in_classes": false,
}

_gateways := {
	# It programs listeners, and writes the status of their routes.
	"programs": true,
	# The kind that infrastructure.parametersRef must have, or "" for any.
	"parameters_kind": "",
	# With bad parameters, a Gateway has no listeners.
	"bad_parameters_reject": true,
	# The types of address that it takes, or none for any.
	"address_types": set(),
	"assigns_hostnames": true,
	"listener_sets": true,
	# The ListenerSets of a rejected Gateway repeat its reason.
	"sets_repeat_rejection": false,
	# Which listeners count for their owner's Accepted: the "accepted" ones, or the "valid" ones.
	"owner_counts": "accepted",
	# The reason of Accepted=True on a ListenerSet with some invalid listeners.
	"partly_valid_set": "ListenersNotValid",
}

_listeners := {
	"protocols": {"HTTP", "HTTPS", "TCP", "TLS", "UDP"},
	# If there are any, each listener must have all the fields of one.
	"only_listeners": [],
	"unsupported_protocol_programmed": false,
	# Whether a kind in allowedRoutes that cannot be served makes a listener invalid: "always", "never" or "if-all".
	"unservable_kind_invalidates": "if-all",
	# An HTTPS listener without tls is valid on a Gateway, and opens the port for ListenerSets.
	"tls_placeholders": false,
	"passthrough_refuses_certificates": false,
	# The status of Accepted on an invalid listener, or "" for no such condition.
	"invalid_listener_accepted": "False",
	# How the reason Invalid is written in a ListenerSet.
	"invalid_in_set": "Invalid",
	"invalid_listeners_conflict": true,
	# Only a ListenerSet's listeners get NoConflicts, or a conflict as their reason for not being accepted.
	"conflicts_only_in_sets": false,
	# Of two TCP or UDP listeners of one owner on one port, the first stays valid.
	"first_keeps_port": false,
	# In an overlap of TLS settings, a wildcard covers exactly one label.
	"shallow_wildcards": false,
}

_certificates := {
	# With tls.options, or a cloud's annotation, a listener needs no certificateRefs.
	"certificates_elsewhere": true,
	# Whether a Secret's type must be kubernetes.io/tls: "required", "usual" or "ignored".
	"secret_type": "usual",
	# The keys that may hold the pair.
	"pair_keys": [{"chain": "tls.crt", "key": "tls.key"}, {"chain": "cert", "key": "key"}],
	# A certificate that is out of date is refused, and not just served.
	"checks_dates": true,
	"most_certificates": 64,
	# A listener with some good certificates is "invalid", "partly-resolved" or "resolved".
	"some_bad_certificates": "invalid",
	# Two certificates may not have one name and one key algorithm.
	"distinct_certificates": false,
	# A certificate without a grant gives Accepted=False/NoValidCACertificate.
	"ungranted_certificate_is_ca": false,
	"parses_client_certificate": false,
	# The keys that may hold a CA, by kind. "*" is the only key, whatever its name.
	"ca_keys": {"/ConfigMap": ["ca.crt"], "/Secret": ["ca.crt", "tls.crt", "*"]},
	"skips_other_ca_kinds": false,
	"one_good_ca_is_enough": true,
	"parses_client_ca": false,
	"most_client_cas": 64,
	# A bad CA for clients shows in the Gateway's ResolvedRefs, and as the reason of the listener's Programmed.
	"repeats_client_ca_fault": true,
}

_attachment := {
	# A route whose hostname no listener has is told so, even if its namespace is refused too.
	"hostname_before_namespace": false,
	# A hostname belongs to the listener that names it, and to no wider one on that port.
	"reserves_hostnames": false,
	"counts_each_parent_ref": false,
	# An HTTPRoute counts as attached although all its rules are dropped.
	"counts_dropped_routes": false,
	# Routes with an identical match get RouteRulesOverlap.
	"marks_overlap": false,
	# An HTTPRoute and a GRPCRoute may share a hostname, and then compete by path.
	"merges_http_and_grpc": false,
	# In such a tie the HTTPRoute wins, whatever its age.
	"http_before_grpc": false,
	# In precedence a method counts as a header, and exact headers and parameters break ties.
	"method_is_a_header": false,
}

_rules := {
	# A TCPRoute or UDPRoute needs exactly one rule.
	"single_rule": false,
	# The filters that an HTTPRoute may have besides those of a GRPCRoute.
	"http_filters": {"CORS", "ExternalAuth", "RequestRedirect", "URLRewrite"},
	"checks_headers": false,
	# The filter that cannot join a RequestRedirect.
	"clashes_with_redirect": "URLRewrite",
	# Only some filters may be on a backend.
	"limits_backend_filters": false,
}

_backends := {
	"backend_kinds": {"/Service", "multicluster.x-k8s.io/ServiceImport"},
	# It checks a reference's group and kind apart, and then goes by the kind.
	"goes_by_kind": false,
	# A ServiceImport is resolved through the Service of that name.
	"imports_are_services": false,
	"needs_grants": true,
	# Whether it forwards to an ExternalName Service: "always", "never" or "maybe".
	"external_names": "maybe",
	# Which faults ResolvedRefs shows: the "first", the "last" or "all".
	"shown_faults": "first",
	# The reason for each fault of a backend that the status shows.
	"backend_reasons": {"no-port": "BackendNotFound", "no-such-port": "BackendNotFound", "wrong-kind": "InvalidKind"},
	# The ancestor of a BackendTLSPolicy is the route's parentRef as written.
	"ancestor_as_written": false,
}
