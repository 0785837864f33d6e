# METADATA
# title: Gateway API, Envoy Gateway and Istio
# description: Computes the status that a Gateway API controller would write, and says why traffic will not flow.
package statute.gateway

parameters := {
	"envoyControllers": {
		"description": "The controllerNames that select the Envoy Gateway profile.",
		"type": "array",
		"items": {"type": "string"},
		"default": ["gateway.envoyproxy.io/gatewayclass-controller"],
	},
	"backendAPI": {
		"description": "Whether Envoy Gateway has Backend objects enabled. A stock installation has them off.",
		"type": "boolean",
		"default": true,
	},
	"requireEndpoints": {
		"description": "Whether a Service with no EndpointSlice in the input has no endpoints.",
		"type": "boolean",
		"default": false,
	},
	"fastPaths": {
		"description": "Whether plainly healthy objects skip checks that cannot fail. The report is the same without.",
		"type": "boolean",
		"default": true,
	},
	"controllerNamespace": {
		"description": "Where Envoy Gateway's controller and its proxies run.",
		"type": "string",
		"default": "envoy-gateway-system",
	},
}

triggers := ["gateway.networking.k8s.io/*", "gateway.envoyproxy.io/*"]

cluster_scoped := ["gateway.networking.k8s.io/GatewayClass", "certificates.k8s.io/ClusterTrustBundle"]

needs := ["core"]

stages := [
	# What others look up.
	{"name": "grant", "kinds": ["gateway.networking.k8s.io/ReferenceGrant"]},
	{"name": "slice", "kinds": ["discovery.k8s.io/EndpointSlice"]},
	{"name": "workload", "kinds": ["/Pod", "apps/DaemonSet", "apps/Deployment"]},
	{"name": "member", "kinds": [_listener_set]},
	{"name": "class_member", "kinds": [_gateway]},
	{"name": "mesh_class", "kinds": [_class]},
	{"name": "hostname", "kinds": route_kinds},
	{"name": "shared_hostname", "needs": ["hostname"], "keys_of": "gateway.hostnames", "at_least": 2},
	{"name": "grpc_hostname", "kinds": ["gateway.networking.k8s.io/GRPCRoute"]},
	{"name": "tls_target", "needs": ["class_member", "mesh_class"], "kinds": [_tls_policy]},
	# Listeners, then the routes that attach to them.
	{"name": "service", "needs": ["slice", "tls_target"], "kinds": ["/Service"]},
	{"name": "listeners", "needs": ["grant", "member", "tls_target"], "kinds": [_gateway], "must": "facts"},
	{"name": "gateway", "needs": ["listeners", "service", "workload"], "kinds": [_gateway], "must": "status"},
	{
		"name": "route", "needs": ["listeners", "service", "shared_hostname", "grpc_hostname"],
		"kinds": route_kinds, "must": "status",
	},
	# What needs every route.
	{"name": "claim", "needs": ["route"], "keys_of": "gateway.claims", "at_least": 2},
	{"name": "network_policy", "needs": ["route"], "kinds": [_network_policy]},
	{"name": "subtotal", "needs": ["route"], "keys_of": "gateway.attached"},
	{"name": "unmatched_selector", "needs": ["route"], "kinds": ["/Service"], "named_in": "gateway.unmatched_backends"},
	{"name": "overlap", "needs": ["claim"], "kinds": route_kinds, "named_in": "gateway.overlaps", "must": "status"},
	{"name": "redirect", "needs": ["claim"], "kinds": route_kinds, "named_in": "gateway.redirect_loops"},
	{"name": "wide_route", "needs": ["route"], "kinds": route_kinds, "named_in": "gateway.wide_routes"},
	# Envoy Gateway's own kinds.
	{"name": "policy_target", "needs": ["listeners", "service"], "kinds": policy_kinds},
	{"name": "policy_hold", "needs": ["policy_target"], "kinds": policy_kinds, "named_in": "gateway.policy_targets"},
	{"name": "policy", "needs": ["policy_hold", "subtotal"], "kinds": policy_kinds, "must": "status"},
	{"name": "backend", "needs": ["grant", "tls_target"], "kinds": ["gateway.envoyproxy.io/Backend"], "must": "status"},
	{"name": "envoy_proxy", "needs": ["grant", "tls_target"], "kinds": ["gateway.envoyproxy.io/EnvoyProxy"]},
	{"name": "route_filter", "needs": ["grant"], "kinds": ["gateway.envoyproxy.io/HTTPRouteFilter"]},
	{"name": "patch_policy", "kinds": ["gateway.envoyproxy.io/EnvoyPatchPolicy"]},
	# Statuses that count the rest.
	{"name": "class", "needs": ["workload"], "kinds": [_class], "must": "status"},
	{
		"name": "gateway_status", "needs": ["gateway", "subtotal"],
		"kinds": [_gateway], "named_in": "gateway.checked", "must": "status",
	},
	{"name": "listener_set", "needs": ["subtotal"], "kinds": [_listener_set]},
	{"name": "tls_policy", "needs": ["route", "policy_hold", "envoy_proxy"], "kinds": [_tls_policy], "must": "status"},
	# What a cluster reported, against all that.
	{
		"name": "observed",
		"needs": ["overlap", "class", "gateway_status", "listener_set", "tls_policy", "policy", "backend"],
		"kinds": _with_status, "named_in": "observed", "rare": true,
	},
]

route_kinds := [
	"gateway.networking.k8s.io/GRPCRoute",
	"gateway.networking.k8s.io/HTTPRoute",
	"gateway.networking.k8s.io/TCPRoute",
	"gateway.networking.k8s.io/TLSRoute",
	"gateway.networking.k8s.io/UDPRoute",
]

policy_kinds := [
	"gateway.envoyproxy.io/BackendTrafficPolicy",
	"gateway.envoyproxy.io/ClientTrafficPolicy",
	"gateway.envoyproxy.io/EnvoyExtensionPolicy",
	"gateway.envoyproxy.io/SecurityPolicy",
]

reads := {kind |
	some stage in stages
	some kind in stage.kinds
} | (_looked_up | {kind | some kind in live_reads})

_class := "gateway.networking.k8s.io/GatewayClass"

_listener_set := "gateway.networking.k8s.io/ListenerSet"

_gateway := "gateway.networking.k8s.io/Gateway"

_tls_policy := "gateway.networking.k8s.io/BackendTLSPolicy"

_with_status := array.flatten([
	route_kinds,
	policy_kinds,
	"gateway.envoyproxy.io/Backend",
	"gateway.networking.k8s.io/BackendTLSPolicy",
	"gateway.networking.k8s.io/Gateway",
	"gateway.networking.k8s.io/GatewayClass",
	"gateway.networking.k8s.io/ListenerSet",
])

_looked_up := {
	"/ConfigMap", "/Namespace", "/Secret",
	"bitnami.com/SealedSecret", "cert-manager.io/Certificate", "external-secrets.io/ExternalSecret",
	"certificates.k8s.io/ClusterTrustBundle",
	"multicluster.x-k8s.io/ServiceImport",
}

_workloads := [
	"/Pod",
	"apps/DaemonSet", "apps/Deployment", "apps/ReplicaSet", "apps/StatefulSet",
	"batch/CronJob", "batch/Job",
]

live_reads := array.flatten([_workloads, "discovery.k8s.io/EndpointSlice", _network_policy, plugin_policy_kinds])

_network_policy := "networking.k8s.io/NetworkPolicy"

plugin_policy_kinds := [
	"cilium.io/CiliumClusterwideNetworkPolicy", "cilium.io/CiliumNetworkPolicy",
	"crd.projectcalico.org/GlobalNetworkPolicy", "crd.projectcalico.org/NetworkPolicy",
	"policy.networking.k8s.io/AdminNetworkPolicy", "policy.networking.k8s.io/ClusterNetworkPolicy",
	"projectcalico.org/GlobalNetworkPolicy", "projectcalico.org/NetworkPolicy",
]
