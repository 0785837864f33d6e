# METADATA
# description: The subject's AppProject, and what it forbids.
package statute.argocd.model.project

import data.statute.argocd.model.application
import data.statute.argocd.model.delivery
import data.statute.argocd.model.permits
import data.statute.core.missing
import data.statute.core.reference
import data.statute.core.scope
import data.statute.lib.value
import data.statute.lib.words

default _name := "default"

_name := input.spec.project if {
	value.text(input.spec, "project") != ""
}

_in(namespace) := {"kind": "argoproj.io/AppProject", "namespace": namespace, "name": _name}

# A project lives in Argo CD's own namespace, and may admit Applications from others.
target := _in(data.subject.namespace) if {
	reference.resolve(_in(data.subject.namespace))
} else := _in(min({namespace | some namespace in data.facts["argocd.projects"][_name]; _may_serve(namespace)}))

_may_serve(namespace) if value.list(reference.resolve(_in(namespace)).spec, "sourceNamespaces") != []

_may_serve(namespace) if reference.resolve(_in(namespace)).metadata.namespaceAssumed

_may_serve(_) if input.metadata.namespaceAssumed

_spec := value.map(reference.resolve(target), "spec")

absent contains finding if {
	not target
	not application.accepted
	finding := missing.finding(_in(data.subject.namespace), ["spec", "project"])
	not _is_only_left_out_of_an_export(finding)
}

_is_only_left_out_of_an_export(finding) if {
	application.observed
	finding.unverified
}

forbidden_repositories contains _refusal("repository", finding) if {
	some source in application.sources
	url := value.text(source.written, "repoURL")
	url != ""
	not permits.repository(_spec, url)
	finding := {
		"path": array.concat(source.path, ["repoURL"]),
		"compared": value.list(_spec, "sourceRepos"),
		"message": _forbids(sprintf("the repository %s", [application.shown_url(url)])),
		"fix": "add it to the project's sourceRepos, or use another project",
	}
}

forbidden_destinations contains _refusal("cluster", finding) if {
	_cluster != ""
	some namespace in _forbidden_namespaces
	finding := {
		"path": ["spec", "destination"],
		"key": namespace,
		"compared": [application.destination, value.list(_spec, "destinations")],
		"message": _forbids(sprintf("the namespace %q on %s", [namespace, _cluster])),
		"fix": "add it to the project's destinations, or use another project",
	}
}

_cluster := application.shown_url(max([application.destination.server, application.destination.name]))

# An object's own namespace is checked only once the Application's has passed.
_forbidden_namespaces := {application.destination.namespace} if {
	not permits.destination(_spec, application.destination.namespace)
} else := {namespace | some namespace in (delivery.namespaces - {""}); not permits.destination(_spec, namespace)}

forbidden_kinds contains _refusal("kind", finding) if {
	some kind in {found.kind | some found in _resources}
	names := {found.name | some found in _resources; found.kind == kind; not permits.resource(_spec, found)}
	names != set()
	finding := {
		"path": ["spec", "project"],
		"key": kind,
		"message": _forbids(sprintf("%s %s", [reference.short_kind(kind), words.some_of(names)])),
		"fix": sprintf("permit %s in the project's %s, or use another project", [trim_prefix(kind, "/"), _lists(kind)]),
	}
}

_resources := array.concat(delivery.objects, [{"kind": "/Namespace", "name": application.destination.namespace} |
	application.has_option("CreateNamespace=true")
	delivery.outcome.state == "rendered"
	_namespace_is_new
]) if {
	_spec
}

# Argo CD creates the namespace only if it is not there, which files alone cannot show.
_namespace_is_new if {
	data.params.complete
	reference.absent({"kind": "/Namespace", "namespace": "", "name": application.destination.namespace})
}

_lists(kind) := "clusterResourceWhitelist or Blacklist" if {
	scope.is_cluster_wide(kind)
} else := "namespaceResourceWhitelist or Blacklist"

_forbids(what) := sprintf("%s does not permit %s", [reference.label(target), what])

_refusal(subject, finding) := object.union_n([finding, {"related": [target]}, _unverified(subject, finding)]) if {
	not application.accepted
}

# A global project adds to any of a project's lists, and a Secret with a `project` adds its repository or cluster.
_unverified(subject, finding) := {"unverified": "may-be-permitted", "fix": fix} if {
	by := min({found.by | some found in data.facts["argocd.grants"][target.namespace]; found.what in {subject, "all"}})
	fix := sprintf("%s, unless %s permits it", [finding.fix, by])
} else := {}
