# METADATA
# description: |
#   Whether the spec of an AppProject permits something, by Argo CD's rules. What cannot be told is
#   permitted.
package statute.argocd.model.permits

import data.statute.argocd.model.application
import data.statute.core.scope
import data.statute.lib.value

# METADATA
# description: Some pattern must match, and no pattern that begins with `!` may fail to.
repository(spec, url) if {
	verdicts := [[pattern, _matches(_normal(pattern), _normal(url), ["/"])] |
		some pattern in value.list(spec, "sourceRepos")
		is_string(pattern)
	]
	true in [matched | some [_, matched] in verdicts]
	every verdict in verdicts {
		not _denies(verdict[0], verdict[1])
	}
}

# Argo CD ignores case and `.git`, and writes both forms of an SSH address alike.
_normal(url) := trim_suffix(regex.replace(text, `^(!?[^/@:]+@[^/:]+):(\D)`, "$1/$2"), ".git") if {
	text := replace(lower(trim_space(url)), "ssh://", "")
}

# METADATA
# description: Some entry must match both the subject's cluster and the namespace, and none may deny them.
destination(spec, namespace) if {
	entries := [entry | some entry in value.list(spec, "destinations"); is_object(entry)]
	some entry in entries
	_admits(entry, namespace)
	every other in entries {
		not _shuts_out(other, namespace)
	}
}

_admits(entry, namespace) if {
	_matches(value.text(entry, "namespace"), namespace, null)
	some field in ["server", "name"]
	_cluster_match(entry, field) != false
}

_shuts_out(entry, namespace) if {
	not _admits(entry, namespace)
	_has_denial(entry, _matches(value.text(entry, "namespace"), namespace, null))
}

_has_denial(entry, _) if _denies(entry.name, _cluster_match(entry, "name"))

_has_denial(entry, true) if _denies(entry.server, _cluster_match(entry, "server"))

_has_denial(entry, false) if {
	_denies(entry.namespace, false)
	_cluster_match(entry, "server") == true
}

# An Application gives a cluster's address or its name, and only the cluster's Secret has the other.
_cluster_match(entry, field) := false if {
	value.text(entry, field) == ""
} else := _matches(entry[field], _cluster[field], null) if {
	_cluster[field] != ""
} else if {
	entry[field] == "*"
} else := "unknown"

_cluster := {"server": application.local_server, "name": application.destination.name} if {
	application.is_local
} else := {"server": trim_suffix(application.destination.server, "/"), "name": application.destination.name}

_denies(pattern, false) if startswith(pattern, "!")

_matches(pattern, text, separators) if {
	pattern == "*"
} else := glob.match(substring(pattern, 1, -1), separators, text) == false if {
	startswith(pattern, "!")
} else if {
	glob.match(pattern, separators, text)
} else := false

# METADATA
# description: A cluster-scoped kind must be on the whitelist, and a namespaced one too if there is a whitelist.
# scope: document
resource(spec, found) if {
	not scope.is_namespaced(found.kind)
	_listed(value.list(spec, "clusterResourceWhitelist"), found)
	not _listed(value.list(spec, "clusterResourceBlacklist"), found)
}

resource(spec, found) if {
	not scope.is_cluster_wide(found.kind)
	_listed(_namespace_whitelist(spec), found)
	not _listed(value.list(spec, "namespaceResourceBlacklist"), found)
}

_namespace_whitelist(spec) := spec.namespaceResourceWhitelist if {
	is_array(spec.namespaceResourceWhitelist)
} else := [{"group": "*", "kind": "*"}]

_listed(entries, found) if {
	[group, kind] := split(found.kind, "/")
	some entry in entries
	glob.match(value.text(entry, "group"), null, group)
	glob.match(value.text(entry, "kind"), null, kind)
	_name_matches(value.text(entry, "name"), found.name)
}

_name_matches("", _)

_name_matches(pattern, name) if glob.match(pattern, null, name)
