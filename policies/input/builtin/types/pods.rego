package statute.input.builtin.types.pods

_weight := {"min": 1, "max": 100}

_inclusion := {"Honor", "Ignore"}

_mode := "file-mode"

# METADATA
# description: A Pod, with its scheduling and its volumes.
rows := {
	"Pod": {"required": ["spec"], "parts": {"metadata": "Meta", "spec": "PodSpec"}},
	"PodTemplate": {"required": ["spec"], "parts": {"metadata": "TemplateMeta", "spec": "PodSpec"}},
	"PodSpec": {
		"required": ["containers"],
		"parts": {
			"containers": "Container", "initContainers": "Container", "volumes": "Volume", "resources": "Resources",
			"nodeSelector": "Labels", "tolerations": "Toleration", "affinity": "Affinity",
			"topologySpreadConstraints": "Spread", "securityContext": "SecurityContext",
			"hostAliases": "HostAlias", "dnsConfig": "DNSConfig", "readinessGates": "ReadinessGate", "os": "OS",
		},
		"values": {
			"restartPolicy": {"Always", "OnFailure", "Never"},
			"dnsPolicy": {"ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"},
			"preemptionPolicy": {"PreemptLowerPriority", "Never"},
			"serviceAccountName": "subdomain", "nodeName": "subdomain",
			"priorityClassName": "subdomain", "runtimeClassName": "subdomain",
			"hostname": "dns-label", "subdomain": "dns-label", "activeDeadlineSeconds": {"min": 1},
		},
		"unique": {"volumes": "name"},
		"needed_with": {"dnsConfig": ["dnsPolicy", {"None"}]},
	},
	"OS": {"required": ["name"], "values": {"name": {"linux", "windows"}}},
	"HostAlias": {"required": ["ip"], "values": {"ip": "ip", "hostnames": "subdomain"}},
	"DNSConfig": {"parts": {"options": "Named"}, "values": {"nameservers": "ip"}},
	"Named": {"required": ["name"]},
	"ReadinessGate": {"required": ["conditionType"], "values": {"conditionType": "label-key"}},
	"Toleration": {
		"values": {
			"key": "label-key", "value": "label-value", "operator": {"Equal", "Exists", "Gt", "Lt"},
			"effect": {"NoSchedule", "PreferNoSchedule", "NoExecute"},
		},
		"only_with": {"value": ["operator", {"Equal", "Gt", "Lt", ""}], "tolerationSeconds": ["effect", {"NoExecute"}]},
	},
	"Spread": {
		"required": ["maxSkew", "topologyKey", "whenUnsatisfiable"],
		"parts": {"labelSelector": "Selector"},
		"values": {
			"maxSkew": {"min": 1}, "minDomains": {"min": 1}, "whenUnsatisfiable": {"DoNotSchedule", "ScheduleAnyway"},
			"nodeAffinityPolicy": _inclusion, "nodeTaintsPolicy": _inclusion, "matchLabelKeys": "label-key",
		},
		"only_with": {"minDomains": ["whenUnsatisfiable", {"DoNotSchedule"}]},
	},
	"Affinity": {"parts": {
		"nodeAffinity": "NodeAffinity",
		"podAffinity": "PodAffinity", "podAntiAffinity": "PodAffinity",
	}},
	"NodeAffinity": {"parts": {
		"requiredDuringSchedulingIgnoredDuringExecution": "NodeSelector",
		"preferredDuringSchedulingIgnoredDuringExecution": "WeightedNodeTerm",
	}},
	"NodeSelector": {"required": ["nodeSelectorTerms"], "parts": {"nodeSelectorTerms": "NodeTerm"}},
	"WeightedNodeTerm": {"required": ["weight"], "parts": {"preference": "NodeTerm"}, "values": {"weight": _weight}},
	"NodeTerm": {"parts": {"matchExpressions": "NodeExpression"}},
	"NodeExpression": {
		"required": ["key", "operator"],
		"values": {"key": "label-key", "operator": {"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"}},
		"needed_with": {"values": ["operator", {"In", "NotIn", "Gt", "Lt"}]},
		"only_with": {"values": ["operator", {"In", "NotIn", "Gt", "Lt"}]},
	},
	"PodAffinity": {"parts": {
		"requiredDuringSchedulingIgnoredDuringExecution": "PodTerm",
		"preferredDuringSchedulingIgnoredDuringExecution": "WeightedPodTerm",
	}},
	"WeightedPodTerm": {
		"required": ["weight", "podAffinityTerm"],
		"parts": {"podAffinityTerm": "PodTerm"},
		"values": {"weight": _weight},
	},
	"PodTerm": {
		"required": ["topologyKey"],
		"parts": {"labelSelector": "Selector", "namespaceSelector": "Selector"},
		"values": {"topologyKey": "label-key", "namespaces": "dns-label"},
	},
	"Volume": {
		"required": ["name"],
		"parts": {
			"configMap": "ConfigMapVolume", "secret": "SecretVolume", "emptyDir": "EmptyDir", "hostPath": "HostPath",
			"persistentVolumeClaim": "ClaimVolume", "projected": "Projected", "downwardAPI": "DownwardAPI",
			"nfs": "NFS", "csi": "CSI", "ephemeral": "Ephemeral",
		},
		"values": {"name": "dns-label"},
	},
	"ConfigMapVolume": {"required": ["name"], "parts": {"items": "KeyToPath"}, "values": {"defaultMode": _mode}},
	"SecretVolume": {"required": ["secretName"], "parts": {"items": "KeyToPath"}, "values": {"defaultMode": _mode}},
	"KeyToPath": {"required": ["key", "path"], "values": {"path": "relative-path", "mode": _mode}},
	"EmptyDir": {"values": {"sizeLimit": "quantity"}},
	"HostPath": {"required": ["path"], "values": {
		"path": "direct-path",
		"type": {"DirectoryOrCreate", "Directory", "FileOrCreate", "File", "Socket", "CharDevice", "BlockDevice"},
	}},
	"ClaimVolume": {"required": ["claimName"]},
	"Projected": {"parts": {"sources": "Projection"}, "values": {"defaultMode": _mode}},
	"Projection": {
		"at_most_one": ["configMap", "secret", "downwardAPI", "serviceAccountToken", "clusterTrustBundle"],
		"parts": {
			"configMap": "ConfigMapVolume", "secret": "ConfigMapVolume",
			"downwardAPI": "DownwardAPI", "serviceAccountToken": "TokenProjection",
		},
	},
	"TokenProjection": {"required": ["path"], "values": {"path": "relative-path", "expirationSeconds": {"min": 600}}},
	"DownwardAPI": {"parts": {"items": "DownwardFile"}, "values": {"defaultMode": _mode}},
	"DownwardFile": {
		"required": ["path"],
		"one_of": ["fieldRef", "resourceFieldRef"],
		"values": {"path": "relative-path", "mode": _mode},
	},
	"NFS": {"required": ["server", "path"], "values": {"path": "absolute-path"}},
	"CSI": {"required": ["driver"]},
	"Ephemeral": {"required": ["volumeClaimTemplate"], "parts": {"volumeClaimTemplate": "EphemeralClaim"}},
	"EphemeralClaim": {"required": ["spec"], "parts": {"metadata": "TemplateMeta", "spec": "ClaimSpec"}},
}
