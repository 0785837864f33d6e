# METADATA
# title: Gateway API and Envoy Gateway
# description: Computes the status that a Gateway API controller would write, and says why traffic will not flow.
package statute.gateway

parameters := {
	"envoyControllers": {
		"description": "The controllerNames that select the Envoy Gateway profile; any other selects the standard one.",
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
	{"name": "name", "kinds": _named},
	{"name": "grant", "kinds": ["gateway.networking.k8s.io/ReferenceGrant"]},
	{"name": "promise", "kinds": _secret_makers},
	{"name": "slice", "kinds": ["discovery.k8s.io/EndpointSlice"]},
	{"name": "workload", "kinds": _workloads},
	{"name": "member", "kinds": ["gateway.networking.k8s.io/ListenerSet"]},
	{"name": "tls_target", "kinds": [_tls_policy]},
	# Listeners, then the routes that attach to them.
	{"name": "service", "needs": ["slice", "workload", "tls_target"], "kinds": ["/Service"]},
	{"name": "listeners", "needs": ["name", "grant", "promise", "member"], "kinds": [_gateway], "must": "facts"},
	{"name": "gateway", "needs": ["listeners", "service"], "kinds": [_gateway], "must": "status"},
	{"name": "route", "needs": ["listeners", "service"], "kinds": route_kinds, "must": "status"},
	# What needs every route.
	{"name": "claim", "needs": ["route"], "keys_of": "gateway.claims", "at_least": 2},
	{"name": "network_policy", "needs": ["route"], "kinds": [_network_policy]},
	{"name": "subtotal", "needs": ["route"], "keys_of": "gateway.attached"},
	{"name": "policy_target", "needs": ["listeners", "service"], "kinds": policy_kinds},
	{"name": "podless", "needs": ["route"], "kinds": ["/Service"], "named_in": "gateway.podless_backends"},
	{"name": "overlap", "needs": ["claim"], "kinds": route_kinds, "named_in": "gateway.overlaps", "must": "status"},
	{"name": "policy_hold", "needs": ["policy_target"], "kinds": policy_kinds, "named_in": "gateway.policy_targets"},
	# Statuses that count the rest.
	{"name": "class", "needs": ["workload"], "kinds": ["gateway.networking.k8s.io/GatewayClass"], "must": "status"},
	{
		"name": "tally", "needs": ["gateway", "subtotal"],
		"kinds": [_gateway], "named_in": "gateway.judged", "must": "status",
	},
	{"name": "listener_set", "needs": ["subtotal"], "kinds": ["gateway.networking.k8s.io/ListenerSet"]},
	{"name": "tls_policy", "needs": ["route", "policy_hold"], "kinds": [_tls_policy], "must": "status"},
	{"name": "policy", "needs": ["policy_hold"], "kinds": policy_kinds, "must": "status"},
	{
		"name": "backend", "needs": ["name", "grant", "promise"],
		"kinds": ["gateway.envoyproxy.io/Backend"], "must": "status",
	},
	{"name": "unmodelled", "kinds": _unmodelled},
	# What a cluster reported, against all that.
	{
		"name": "observed", "needs": ["overlap", "class", "tally", "listener_set", "tls_policy", "policy", "backend"],
		"kinds": _with_status, "named_in": "observed",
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
} | {"/Namespace", "certificates.k8s.io/ClusterTrustBundle"} | {kind | some kind in live_reads}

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

_unmodelled := ["gateway.envoyproxy.io/EnvoyPatchPolicy", "gateway.envoyproxy.io/EnvoyProxy"]

_named := [
	"/ConfigMap",
	"/Secret",
	"gateway.envoyproxy.io/Backend",
	"gateway.envoyproxy.io/EnvoyProxy",
	"gateway.envoyproxy.io/HTTPRouteFilter",
	"gateway.networking.k8s.io/Gateway",
	"gateway.networking.k8s.io/ListenerSet",
	"multicluster.x-k8s.io/ServiceImport",
]

_secret_makers := ["bitnami.com/SealedSecret", "cert-manager.io/Certificate", "external-secrets.io/ExternalSecret"]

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
