# METADATA
# title: The input itself
package statute.input

import data.statute.input.model.tools
import data.statute.lib.spelling

# Every object passes through intake, so it only looks for faults. The rules run for those that have one.
stages := [
	{"name": "intake", "repairs": true, "kinds": ["*/*"]},
	{"name": "builtin", "kinds": _with_rules},
	{"name": "schema", "kinds": ["*/*"], "named_in": "schema.faults", "rare": true},
	{"name": "faulty", "needs": ["builtin", "schema"], "kinds": ["*/*"], "named_in": "input.faults", "rare": true},
	{"name": "update", "kinds": ["*/*"], "named_in": "schema.previous", "rare": true},
	{"name": "incomplete", "kinds": ["input:incomplete"]},
	{"name": "headless", "kinds": ["input:headless"]},
]

# The kinds that statute.input.builtin has the server's rules for. A run with none of them does not compile it.
_with_rules := [
	"/ConfigMap", "/Namespace", "/PersistentVolume", "/PersistentVolumeClaim", "/Pod",
	"/Secret", "/Service", "/ServiceAccount",
	"apps/DaemonSet", "apps/Deployment", "apps/ReplicaSet", "apps/StatefulSet",
	"autoscaling/HorizontalPodAutoscaler",
	"batch/CronJob", "batch/Job",
	"networking.k8s.io/Ingress", "networking.k8s.io/IngressClass", "networking.k8s.io/NetworkPolicy",
	"policy/PodDisruptionBudget",
	"rbac.authorization.k8s.io/ClusterRole", "rbac.authorization.k8s.io/ClusterRoleBinding",
	"rbac.authorization.k8s.io/Role", "rbac.authorization.k8s.io/RoleBinding",
	"storage.k8s.io/StorageClass",
]

parameters := {"validate": {
	"description": "Check objects against their schemas, and against the API server's rules for built-in kinds.",
	"type": "boolean",
	"default": true,
}}

# METADATA
# description: What would be an object, if it had all of apiVersion, kind and metadata.
# scope: document
recognised contains {"kind": "input:incomplete", "path": []} if {
	is_object(input.metadata)
	count([key | some key in ["apiVersion", "kind"]; is_string(input[key]); input[key] != ""]) == 1
	not tools.configures_one(input)
}

recognised contains {"kind": "input:headless", "path": []} if {
	is_string(input.apiVersion)
	is_string(input.kind)
	object.get(input, "metadata", null) == null
	_meant_to_have_metadata
	not tools.configures_one(input)
}

# Many tools' files have an apiVersion and a kind but no metadata, so only a slip counts.
_meant_to_have_metadata if {
	input.metadata == null
	input.name
}

_meant_to_have_metadata if spelling.nearest("metadata", object.keys(input) - {"metadata"})

cluster_scoped := {
	# Kubernetes
	"/ComponentStatus", "/Namespace", "/Node", "/PersistentVolume",
	"admissionregistration.k8s.io/*",
	"apiextensions.k8s.io/*",
	"apiregistration.k8s.io/*",
	"certificates.k8s.io/CertificateSigningRequest", "certificates.k8s.io/ClusterTrustBundle",
	"flowcontrol.apiserver.k8s.io/*",
	"internal.apiserver.k8s.io/*",
	"networking.k8s.io/IPAddress", "networking.k8s.io/IngressClass", "networking.k8s.io/ServiceCIDR",
	"node.k8s.io/*",
	"rbac.authorization.k8s.io/Cluster*",
	"resource.k8s.io/DeviceClass", "resource.k8s.io/DeviceTaintRule", "resource.k8s.io/ResourceSlice",
	"scheduling.k8s.io/PriorityClass",
	"storage.k8s.io/CSIDriver", "storage.k8s.io/CSINode", "storage.k8s.io/StorageClass", "storage.k8s.io/Volume*",
	"storagemigration.k8s.io/*",
	# Its subprojects
	"gateway.networking.k8s.io/GatewayClass", "gateway.networking.x-k8s.io/XMesh",
	"karpenter.k8s.aws/EC2NodeClass", "karpenter.sh/*",
	"policy.networking.k8s.io/*",
	"snapshot.storage.k8s.io/VolumeSnapshotClass", "snapshot.storage.k8s.io/VolumeSnapshotContent",
	# Common add-ons
	"apiextensions.crossplane.io/Comp*", "pkg.crossplane.io/*",
	"argoproj.io/Cluster*",
	"cert-manager.io/ClusterIssuer", "trust.cert-manager.io/Bundle",
	"cilium.io/CiliumBGP*", "cilium.io/CiliumClusterwide*", "cilium.io/CiliumL2AnnouncementPolicy",
	"cilium.io/CiliumLoadBalancerIPPool", "cilium.io/CiliumNode",
	"constraints.gatekeeper.sh/*", "templates.gatekeeper.sh/*",
	"external-secrets.io/Cluster*",
	"keda.sh/Cluster*",
	"kyverno.io/Cluster*",
}
