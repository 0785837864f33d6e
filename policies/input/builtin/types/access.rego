package statute.input.builtin.types.access

_group := {"rbac.authorization.k8s.io"}

_subject_values := {"kind": {"ServiceAccount", "User", "Group"}}

# METADATA
# description: Roles and their bindings.
rows := {
	"Role": {"parts": {"metadata": "LooseMeta", "rules": "RoleRule"}},
	"RoleRule": {"required": ["verbs", "apiGroups", "resources"]},
	"ClusterRole": {"parts": {"metadata": "LooseMeta", "rules": "ClusterRule", "aggregationRule": "Aggregation"}},
	"ClusterRule": {"required": ["verbs"], "one_of": ["resources", "nonResourceURLs"]},
	"Aggregation": {"required": ["clusterRoleSelectors"], "parts": {"clusterRoleSelectors": "Selector"}},
	"RoleBinding": {
		"required": ["roleRef"],
		"parts": {"metadata": "LooseMeta", "roleRef": "RoleReference", "subjects": "Subject"},
	},
	"RoleReference": {
		"required": ["kind", "name"],
		"values": {"apiGroup": _group, "kind": {"Role", "ClusterRole"}, "name": "path-segment"},
	},
	"Subject": {"required": ["kind", "name"], "values": _subject_values},
	"ClusterRoleBinding": {
		"required": ["roleRef"],
		"parts": {"metadata": "LooseMeta", "roleRef": "ClusterRoleReference", "subjects": "ClusterSubject"},
	},
	"ClusterRoleReference": {
		"required": ["kind", "name"],
		"values": {"apiGroup": _group, "kind": {"ClusterRole"}, "name": "path-segment"},
	},
	"ClusterSubject": {
		"required": ["kind", "name"],
		"values": _subject_values,
		"needed_with": {"namespace": ["kind", {"ServiceAccount"}]},
	},
}
