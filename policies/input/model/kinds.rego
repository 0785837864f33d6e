# METADATA
# description: The kinds that every cluster has or had, and others that packs read.
package statute.input.model.kinds

# METADATA
# description: The stable kinds of Kubernetes, by apiVersion.
served := {
	"v1": {
		"ConfigMap", "Endpoints", "LimitRange", "Namespace", "Node", "PersistentVolume", "PersistentVolumeClaim",
		"Pod", "PodTemplate", "ReplicationController", "ResourceQuota", "Secret", "Service", "ServiceAccount",
	},
	"admissionregistration.k8s.io/v1": {"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"},
	"apiextensions.k8s.io/v1": {"CustomResourceDefinition"},
	"apiregistration.k8s.io/v1": {"APIService"},
	"apps/v1": {"ControllerRevision", "DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"},
	"autoscaling/v1": {"HorizontalPodAutoscaler"},
	"autoscaling/v2": {"HorizontalPodAutoscaler"},
	"batch/v1": {"CronJob", "Job"},
	"certificates.k8s.io/v1": {"CertificateSigningRequest"},
	"coordination.k8s.io/v1": {"Lease"},
	"discovery.k8s.io/v1": {"EndpointSlice"},
	"flowcontrol.apiserver.k8s.io/v1": {"FlowSchema", "PriorityLevelConfiguration"},
	"networking.k8s.io/v1": {"Ingress", "IngressClass", "NetworkPolicy"},
	"node.k8s.io/v1": {"RuntimeClass"},
	"policy/v1": {"PodDisruptionBudget"},
	"rbac.authorization.k8s.io/v1": {"ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"},
	"scheduling.k8s.io/v1": {"PriorityClass"},
	"storage.k8s.io/v1": {"CSIDriver", "CSINode", "CSIStorageCapacity", "StorageClass", "VolumeAttachment"},
}

# METADATA
# description: For each apiVersion and kind that is gone, the first minor release of Kubernetes 1 without it.
removed := {
	"admissionregistration.k8s.io/v1beta1": {"MutatingWebhookConfiguration": 22, "ValidatingWebhookConfiguration": 22},
	"apiextensions.k8s.io/v1beta1": {"CustomResourceDefinition": 22},
	"apiregistration.k8s.io/v1beta1": {"APIService": 22},
	"apps/v1beta1": {"Deployment": 16, "StatefulSet": 16},
	"apps/v1beta2": {"DaemonSet": 16, "Deployment": 16, "ReplicaSet": 16, "StatefulSet": 16},
	"autoscaling/v2beta1": {"HorizontalPodAutoscaler": 25},
	"autoscaling/v2beta2": {"HorizontalPodAutoscaler": 26},
	"batch/v1beta1": {"CronJob": 25},
	"certificates.k8s.io/v1beta1": {"CertificateSigningRequest": 22},
	"coordination.k8s.io/v1beta1": {"Lease": 22},
	"discovery.k8s.io/v1beta1": {"EndpointSlice": 25},
	"extensions/v1beta1": {
		"DaemonSet": 16, "Deployment": 16, "Ingress": 22,
		"NetworkPolicy": 16, "PodSecurityPolicy": 16, "ReplicaSet": 16,
	},
	"flowcontrol.apiserver.k8s.io/v1beta1": {"FlowSchema": 26, "PriorityLevelConfiguration": 26},
	"flowcontrol.apiserver.k8s.io/v1beta2": {"FlowSchema": 29, "PriorityLevelConfiguration": 29},
	"flowcontrol.apiserver.k8s.io/v1beta3": {"FlowSchema": 32, "PriorityLevelConfiguration": 32},
	"networking.k8s.io/v1beta1": {"Ingress": 22, "IngressClass": 22},
	"node.k8s.io/v1beta1": {"RuntimeClass": 25},
	"policy/v1beta1": {"PodDisruptionBudget": 25, "PodSecurityPolicy": 25},
	"rbac.authorization.k8s.io/v1beta1": {"ClusterRole": 22, "ClusterRoleBinding": 22, "Role": 22, "RoleBinding": 22},
	"scheduling.k8s.io/v1beta1": {"PriorityClass": 22},
	"storage.k8s.io/v1beta1": {
		"CSIDriver": 22, "CSINode": 22, "CSIStorageCapacity": 27,
		"StorageClass": 22, "VolumeAttachment": 22,
	},
}

# METADATA
# description: Other kinds that packs read, by GROUP/Kind in lower case, to catch one that is written in the wrong case.
by_lower_case := {
	"bitnami.com/sealedsecret": "SealedSecret",
	"cert-manager.io/certificate": "Certificate",
	"certificates.k8s.io/clustertrustbundle": "ClusterTrustBundle",
	"external-secrets.io/externalsecret": "ExternalSecret",
	"multicluster.x-k8s.io/serviceimport": "ServiceImport",
	"platform.afo-nc.microsoft.com/baremetalmachine": "BareMetalMachine",
}

# METADATA
# description: The kinds of the delivery tools, by group. If one is misspelt, all that it deploys goes unseen.
delivering := {
	"argoproj.io": {"AppProject", "Application", "ApplicationSet"},
	"fleet.cattle.io": {"Bundle", "ClusterGroup", "GitRepo", "HelmApp", "HelmOp"},
	"helm.toolkit.fluxcd.io": {"HelmRelease"},
	"kustomize.toolkit.fluxcd.io": {"Kustomization"},
	"source.toolkit.fluxcd.io": {"Bucket", "GitRepository", "HelmChart", "HelmRepository", "OCIRepository"},
}
