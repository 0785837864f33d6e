# METADATA
# description: Istio, as of Gateway API 1.6.
package statute.gateway.profile.istio

# METADATA
# description: The behaviours of the class `istio`, which the standard profile explains.
behaviours := {
	"title": "Istio",
	"allows_extensions": false,
	"envoy_apis": false,
	"mesh": true,
	"built_in_classes": true,
	# Gateways
	"programs": true,
	"parameters_kind": "/ConfigMap",
	"bad_parameters_reject": false,
	"address_types": {"Hostname", "IPAddress"},
	"assigns_hostnames": true,
	"listener_sets": true,
	"sets_repeat_rejection": true,
	"owner_counts": "valid",
	"partly_valid_set": "Accepted",
	# Listeners
	"protocols": {"HTTP", "HTTPS", "TCP", "TLS"},
	"only_listeners": [],
	"unsupported_protocol_programmed": true,
	"unservable_kind_invalidates": "never",
	"tls_placeholders": true,
	"passthrough_refuses_certificates": false,
	"invalid_listener_accepted": "True",
	"invalid_in_set": "Invalid",
	"invalid_listeners_conflict": true,
	"conflicts_only_in_sets": false,
	"first_keeps_port": false,
	"shallow_wildcards": false,
	# Certificates
	"certificates_elsewhere": true,
	"secret_type": "ignored",
	"pair_keys": [{"chain": "cert", "key": "key"}, {"chain": "tls.crt", "key": "tls.key"}],
	"checks_dates": false,
	"most_certificates": 2,
	"some_bad_certificates": "resolved",
	"distinct_certificates": false,
	"ungranted_certificate_is_ca": true,
	"parses_client_certificate": true,
	"ca_keys": {"/ConfigMap": ["cacert", "ca.crt"], "/Secret": ["cacert", "ca.crt"]},
	"skips_other_ca_kinds": false,
	"one_good_ca_is_enough": false,
	"parses_client_ca": true,
	"most_client_cas": 1,
	"repeats_client_ca_fault": false,
	# Attachment
	"hostname_before_namespace": true,
	"reserves_hostnames": false,
	"counts_each_parent_ref": false,
	"counts_dropped_routes": false,
	"marks_overlap": false,
	"merges_http_and_grpc": true,
	"http_before_grpc": false,
	"method_is_a_header": false,
	# Rules
	"single_rule": false,
	"http_filters": {"CORS", "ExternalAuth", "RequestRedirect", "URLRewrite"},
	"checks_headers": false,
	"clashes_with_redirect": "URLRewrite",
	"limits_backend_filters": false,
	# Backends
	"backend_kinds": {
		"/Service",
		"gateway.networking.x-k8s.io/XBackend",
		"inference.networking.k8s.io/InferencePool",
		"inference.networking.x-k8s.io/InferencePool",
		"multicluster.x-k8s.io/ServiceImport",
		"networking.istio.io/Hostname",
	},
	"goes_by_kind": false,
	"imports_are_services": true,
	"needs_grants": true,
	"external_names": "always",
	"shown_faults": "last",
	"backend_reasons": {
		"extension-kind": "InvalidKind",
		"no-port": "InvalidDestination",
		"other-port": "BackendNotFound",
		"wrong-kind": "InvalidKind",
	},
	"ancestor_as_written": false,
}

# METADATA
# description: The proxy of a namespace in an ambient mesh.
waypoint := object.union(behaviours, {
	"protocols": (behaviours.protocols | {"HBONE"}),
	"only_listeners": [{"protocol": "HBONE", "port": 15008}],
	"listener_sets": false,
})

# METADATA
# description: The way into an ambient mesh from another network.
east_west := object.union(waypoint, {"only_listeners": [
	{"protocol": "HBONE", "port": 15008, "tls": "Terminate"},
	{"protocol": "TLS", "tls": "Passthrough"},
]})

# METADATA
# description: A Gateway that only gives the address of one in another cluster.
remote := object.union(behaviours, {"programs": false, "listener_sets": false})

# METADATA
# description: Routes whose parent is a Service or a ServiceEntry.
mesh := object.union(behaviours, {"needs_grants": false})
