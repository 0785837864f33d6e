package statute.input.builtin.types.scaling

_sources := {
	"resource": ["type", {"Resource"}], "containerResource": ["type", {"ContainerResource"}],
	"pods": ["type", {"Pods"}], "object": ["type", {"Object"}], "external": ["type", {"External"}],
}

_target_values := {
	"type": {"Utilization", "AverageValue", "Value"},
	"averageUtilization": {"min": 1}, "averageValue": "quantity", "value": "quantity",
}

# METADATA
# description: HorizontalPodAutoscaler and PodDisruptionBudget.
rows := {
	"Autoscaler": {"required": ["spec"], "parts": {"metadata": "Meta", "spec": "AutoscalerSpec"}},
	"AutoscalerSpec": {
		"required": ["scaleTargetRef", "maxReplicas"],
		"parts": {"scaleTargetRef": "ScaleTarget", "metrics": "Metric", "behavior": "Behavior"},
		"values": {"minReplicas": {"min": 0}, "maxReplicas": {"min": 1}, "targetCPUUtilizationPercentage": {"min": 1}},
		"not_above": {"minReplicas": "maxReplicas"},
	},
	"ScaleTarget": {"required": ["kind", "name"], "values": {"kind": "path-segment", "name": "path-segment"}},
	"Metric": {
		"required": ["type"],
		"parts": {
			"resource": "ResourceMetric", "containerResource": "ContainerMetric",
			"pods": "PodsMetric", "object": "ObjectMetric", "external": "ExternalMetric",
		},
		"values": {"type": {"Resource", "ContainerResource", "Pods", "Object", "External"}},
		"needed_with": _sources,
		"only_with": _sources,
	},
	"ResourceMetric": {"required": ["name", "target"], "parts": {"target": "ResourceTarget"}},
	"ContainerMetric": {
		"required": ["name", "container", "target"],
		"parts": {"target": "ResourceTarget"},
		"values": {"name": "resource-name", "container": "dns-label"},
	},
	"PodsMetric": {"required": ["metric", "target"], "parts": {"metric": "Named", "target": "PodsTarget"}},
	"ObjectMetric": {
		"required": ["describedObject", "metric", "target"],
		"parts": {"describedObject": "TypedReference", "metric": "Named", "target": "ObjectTarget"},
	},
	"ExternalMetric": {"required": ["metric", "target"], "parts": {"metric": "Named", "target": "ExternalTarget"}},
	"ResourceTarget": {"required": ["type"], "one_of": ["averageUtilization", "averageValue"], "values": _target_values},
	"PodsTarget": {"required": ["type", "averageValue"], "values": _target_values},
	"ObjectTarget": {"required": ["type"], "any_of": ["value", "averageValue"], "values": _target_values},
	"ExternalTarget": {"required": ["type"], "one_of": ["value", "averageValue"], "values": _target_values},
	"Behavior": {"parts": {"scaleUp": "ScalingRules", "scaleDown": "ScalingRules"}},
	"ScalingRules": {
		"parts": {"policies": "ScalingPolicy"},
		"values": {"stabilizationWindowSeconds": {"min": 0, "max": 3600}, "selectPolicy": {"Max", "Min", "Disabled"}},
	},
	"ScalingPolicy": {
		"required": ["type", "value", "periodSeconds"],
		"values": {"type": {"Pods", "Percent"}, "value": {"min": 1}, "periodSeconds": {"min": 1, "max": 1800}},
	},
	"DisruptionBudget": {"parts": {"metadata": "LooseMeta", "spec": "DisruptionBudgetSpec"}},
	"DisruptionBudgetSpec": {
		"at_most_one": ["minAvailable", "maxUnavailable"],
		"parts": {"selector": "Selector"},
		"values": {
			"minAvailable": "count-or-share", "maxUnavailable": "count-or-share",
			"unhealthyPodEvictionPolicy": {"IfHealthyBudget", "AlwaysAllow"},
		},
	},
}
