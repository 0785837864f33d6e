package statute.input.builtin.types.meta

_maps := {"labels": "Labels", "annotations": "Annotations", "ownerReferences": "Owner"}

# METADATA
# description: Metadata, which differs only in what a name may be, and label selectors.
rows := {
	"Object": {"parts": {"metadata": "Meta"}},
	"Namespace": {"parts": {"metadata": "LabelMeta"}},
	"Meta": {"parts": _maps, "values": {"name": "subdomain", "namespace": "dns-label", "finalizers": "label-key"}},
	"LabelMeta": {"parts": _maps, "values": {"name": "dns-label", "namespace": "dns-label"}},
	"ServiceMeta": {"parts": _maps, "values": {"name": "service-name", "namespace": "dns-label"}},
	"JobMeta": {"parts": _maps, "values": {"name": "job-name", "namespace": "dns-label"}},
	"CronJobMeta": {"parts": _maps, "values": {"name": "cron-job-name", "namespace": "dns-label"}},
	"LooseMeta": {"parts": _maps, "values": {"name": "path-segment", "namespace": "dns-label"}},
	"TemplateMeta": {"parts": {"labels": "Labels", "annotations": "Annotations"}},
	"Owner": {"required": ["apiVersion", "kind", "name", "uid"]},
	"Labels": {"each_key": "label-key", "each_value": "label-value"},
	"Annotations": {"each_key": "annotation-key"},
	"Selector": {"parts": {"matchLabels": "Labels", "matchExpressions": "Expression"}},
	"Expression": {
		"required": ["key", "operator"],
		"values": {"key": "label-key", "operator": {"In", "NotIn", "Exists", "DoesNotExist"}, "values": "label-value"},
		"needed_with": {"values": ["operator", {"In", "NotIn"}]},
		"only_with": {"values": ["operator", {"In", "NotIn"}]},
	},
}
