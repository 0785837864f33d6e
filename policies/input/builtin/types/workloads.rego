package statute.input.builtin.types.workloads

_count := {"min": 0}

_retention := {"Retain", "Delete"}

# METADATA
# description: The kinds that make Pods.
rows := {
	"Deployment": {"required": ["spec"], "parts": {"metadata": "Meta", "spec": "DeploymentSpec"}},
	"DeploymentSpec": {
		"required": ["selector", "template"],
		"parts": {"selector": "Selector", "template": "PodTemplate", "strategy": "DeploymentStrategy"},
		"values": {"replicas": _count, "minReadySeconds": _count, "revisionHistoryLimit": _count},
	},
	"DeploymentStrategy": {
		"parts": {"rollingUpdate": "DeploymentRollout"},
		"values": {"type": {"RollingUpdate", "Recreate"}},
		"only_with": {"rollingUpdate": ["type", {"RollingUpdate", ""}]},
	},
	"DeploymentRollout": {"values": {"maxSurge": "count-or-percent", "maxUnavailable": "count-or-share"}},
	"ReplicaSet": {"required": ["spec"], "parts": {"metadata": "Meta", "spec": "ReplicaSetSpec"}},
	"ReplicaSetSpec": {
		"required": ["selector", "template"],
		"parts": {"selector": "Selector", "template": "PodTemplate"},
		"values": {"replicas": _count, "minReadySeconds": _count},
	},
	"DaemonSet": {"required": ["spec"], "parts": {"metadata": "Meta", "spec": "DaemonSetSpec"}},
	"DaemonSetSpec": {
		"required": ["selector", "template"],
		"parts": {"selector": "Selector", "template": "PodTemplate", "updateStrategy": "DaemonSetStrategy"},
		"values": {"minReadySeconds": _count, "revisionHistoryLimit": _count},
	},
	"DaemonSetStrategy": {
		"parts": {"rollingUpdate": "DaemonSetRollout"},
		"values": {"type": {"RollingUpdate", "OnDelete"}},
	},
	"DaemonSetRollout": {"values": {"maxSurge": "count-or-share", "maxUnavailable": "count-or-share"}},
	"StatefulSet": {"required": ["spec"], "parts": {"metadata": "LabelMeta", "spec": "StatefulSetSpec"}},
	"StatefulSetSpec": {
		"required": ["selector", "template"],
		"parts": {
			"selector": "Selector", "template": "PodTemplate", "updateStrategy": "StatefulSetStrategy",
			"volumeClaimTemplates": "ClaimTemplate", "persistentVolumeClaimRetentionPolicy": "ClaimRetention",
			"ordinals": "Ordinals",
		},
		"values": {
			"replicas": _count, "minReadySeconds": _count, "serviceName": "dns-label",
			"podManagementPolicy": {"OrderedReady", "Parallel"},
		},
	},
	"StatefulSetStrategy": {
		"parts": {"rollingUpdate": "StatefulSetRollout"},
		"values": {"type": {"RollingUpdate", "OnDelete", "Recreate"}},
		"only_with": {"rollingUpdate": ["type", {"RollingUpdate", ""}]},
	},
	"StatefulSetRollout": {"values": {"partition": _count}},
	"Ordinals": {"values": {"start": _count}},
	"ClaimRetention": {"values": {"whenDeleted": _retention, "whenScaled": _retention}},
	"ClaimTemplate": {"required": ["metadata", "spec"], "parts": {"metadata": "ClaimTemplateMeta", "spec": "ClaimSpec"}},
	"ClaimTemplateMeta": {"required": ["name"], "values": {"name": "dns-label"}},
	"Job": {"required": ["spec"], "parts": {"metadata": "JobMeta", "spec": "JobSpec"}},
	"JobSpec": {
		"required": ["template"],
		"parts": {"selector": "Selector", "template": "PodTemplate", "podFailurePolicy": "FailurePolicy"},
		"values": {
			"parallelism": _count, "completions": _count, "backoffLimit": _count, "backoffLimitPerIndex": _count,
			"activeDeadlineSeconds": _count, "ttlSecondsAfterFinished": _count, "maxFailedIndexes": _count,
			"completionMode": {"NonIndexed", "Indexed"}, "podReplacementPolicy": {"TerminatingOrFailed", "Failed"},
		},
		"only_with": {
			"backoffLimitPerIndex": ["completionMode", {"Indexed"}],
			"successPolicy": ["completionMode", {"Indexed"}],
		},
	},
	"FailurePolicy": {"parts": {"rules": "FailureRule"}},
	"FailureRule": {
		"required": ["action"],
		"one_of": ["onExitCodes", "onPodConditions"],
		"values": {"action": {"FailJob", "FailIndex", "Ignore", "Count"}},
	},
	"CronJob": {"required": ["spec"], "parts": {"metadata": "CronJobMeta", "spec": "CronJobSpec"}},
	"CronJobSpec": {
		"required": ["schedule", "jobTemplate"],
		"parts": {"jobTemplate": "JobTemplate"},
		"values": {
			"concurrencyPolicy": {"Allow", "Forbid", "Replace"}, "startingDeadlineSeconds": _count,
			"successfulJobsHistoryLimit": _count, "failedJobsHistoryLimit": _count,
		},
	},
	"JobTemplate": {"required": ["spec"], "parts": {"spec": "JobSpec"}},
}
