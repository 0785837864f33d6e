# METADATA
# description: Rules across the fields of roles and their bindings.
package statute.input.builtin.relations.access

import data.statute.input.builtin.field
import data.statute.input.model.formats

_group := "rbac.authorization.k8s.io"

# METADATA
# description: A URL has no namespace.
urls_in_role(rule) := [field.broken(["nonResourceURLs"], "a Role may not have nonResourceURLs", "use a ClusterRole") |
	field.is_given(rule, "nonResourceURLs")
]

# METADATA
# description: Resources are in groups, and URLs are not.
api_groups(rule) := [field.needed(["apiGroups"], "the rule has resources")] if {
	field.those_set(rule, ["apiGroups", "resources"]) == ["resources"]
} else := [{"problem": "several", "path": ["nonResourceURLs"], "known": ["apiGroups", "nonResourceURLs"]}] if {
	field.those_set(rule, ["apiGroups", "resources", "nonResourceURLs"]) == ["apiGroups", "nonResourceURLs"]
} else := []

# METADATA
# description: A service account is an object of the core group. Users and groups are only names.
subject(written) := array.flatten([
	[object.union(fault, {"path": ["name"]}) |
		written.kind == "ServiceAccount"
		written.name != ""
		fault := formats.objection("subdomain", written.name)
	],
	[field.given(field.broken(["apiGroup"], "a ServiceAccount has no apiGroup", "remove it"), written.apiGroup) |
		written.kind == "ServiceAccount"
		field.is_given(written, "apiGroup")
	],
	[{"problem": "enum", "path": ["apiGroup"], "got": written.apiGroup, "allowed": [_group]} |
		written.kind in {"User", "Group"}
		not field.text(written, "apiGroup") in {"", _group}
	],
])
