# METADATA
# title: Workloads, Services and Ingresses
# description: Predicts why a Pod will not be ready, or a Service will have no endpoints, before it is applied.
package statute.workload

import data.statute.core.workloads

needs := ["core"]

triggers := array.flatten([_with_readiness, _autoscalers, _selectors, _bindings, _ingress, "/Service"])

stages := [
	# What others look up.
	{"name": "triage", "kinds": _with_readiness},
	{"name": "node", "kinds": ["/Node"]},
	{"name": "volume", "kinds": ["/PersistentVolume"]},
	{"name": "host", "kinds": [_ingress]},
	{"name": "namespace", "keys_of": "core.workload_namespaces"},
	{"name": "removed", "keys_of": "diff.removed"},
	{"name": "undeployed", "keys_of": "source.undeployed"},
	# Manifests get findings. An object from a cluster gets a cause for its readiness finding.
	{"name": "references", "needs": ["triage"], "kinds": _workloads, "named_in": "workload.manifests"},
	{"name": "pod", "needs": ["references", "node", "volume"], "kinds": _workloads, "named_in": "workload.manifests"},
	{"name": "claim", "needs": ["triage", "volume"], "kinds": [_claim], "named_in": "workload.manifests"},
	{"name": "maker", "needs": ["triage"], "kinds": _makers, "named_in": "workload.manifests"},
	{
		"name": "cause", "needs": ["triage", "node", "volume"],
		"kinds": _with_readiness, "named_in": "workload.unready", "rare": true,
	},
	# What points at workloads.
	{
		"name": "service", "needs": ["pod", "namespace", "removed", "undeployed"],
		"kinds": ["/Service"], "named_in": "workload.services",
	},
	{"name": "ingress", "needs": ["host", "service"], "kinds": [_ingress]},
	{"name": "autoscaler", "kinds": _autoscalers},
	{"name": "selector", "kinds": _selectors},
	{"name": "binding", "kinds": _bindings},
	# What needs all of that.
	{"name": "chain", "needs": ["service"], "kinds": _workloads, "named_in": "workload.faults"},
	{
		"name": "summary", "needs": ["claim", "maker", "ingress", "autoscaler"],
		"kinds": array.flatten([_with_readiness, _autoscalers, _ingress]), "named_in": "workload.assuming",
	},
]

# Bindings and monitors are left out: a cluster has many that match nothing by design.
reads := array.flatten([
	[kind | some kind in _with_readiness; kind != _gateway],
	"/Node",
	"/ConfigMap", "/LimitRange", "/Namespace", "/PersistentVolume", "/ResourceQuota",
	"/Secret", "/Service", "/ServiceAccount",
	"autoscaling/HorizontalPodAutoscaler", "policy/PodDisruptionBudget",
	"bitnami.com/SealedSecret",
	"cert-manager.io/ClusterIssuer", "cert-manager.io/Issuer",
	"external-secrets.io/ClusterSecretStore", "external-secrets.io/SecretStore",
	_ingress, "networking.k8s.io/IngressClass",
	"node.k8s.io/RuntimeClass", "scheduling.k8s.io/PriorityClass", "storage.k8s.io/StorageClass",
])

# These change all the time, and controllers make them from what the webhook has already seen.
live_reads := ["/Node", "/Pod", "/ReplicationController", "apps/ReplicaSet"]

_workloads := sort(object.keys(workloads.template_paths))

_claim := "/PersistentVolumeClaim"

_ingress := "networking.k8s.io/Ingress"

_gateway := "gateway.networking.k8s.io/Gateway"

_makers := ["cert-manager.io/Certificate", "external-secrets.io/ExternalSecret", _gateway]

_with_readiness := array.flatten([_workloads, _claim, _makers])

_autoscalers := [
	"autoscaling/HorizontalPodAutoscaler",
	"autoscaling.k8s.io/VerticalPodAutoscaler",
	"keda.sh/ScaledObject",
]

_selectors := ["monitoring.coreos.com/PodMonitor", "monitoring.coreos.com/ServiceMonitor", "policy/PodDisruptionBudget"]

_bindings := ["rbac.authorization.k8s.io/ClusterRoleBinding", "rbac.authorization.k8s.io/RoleBinding"]
