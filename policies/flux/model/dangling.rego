# METADATA
# description: The subject's references that lead nowhere, each with its `role` and a `finding`.
package statute.flux.model.dangling

import data.statute.core.missing
import data.statute.core.reference
import data.statute.core.scope
import data.statute.flux.model.delivery
import data.statute.flux.model.kinds
import data.statute.flux.model.references
import data.statute.flux.model.reported
import data.statute.lib.origins
import data.statute.lib.value

entries contains {"role": ref.role, "target": reference.id(ref.target), "finding": delivery.by_effect(finding)} if {
	some ref in references.entries
	finding := _finding(ref)
	not reported.outweighs(finding)
	not _follows_from_a_missing_namespace(finding)
	not _may_come_with_the_delivery(ref, finding)
}

# The findings to report, by role. As one value it lets the rules of the other roles be skipped.
# regal ignore:prefer-set-or-object-rule
findings := {role: {_reported(entry) | some entry in entries; entry.role == role} |
	some role in {entry.role | some entry in entries}
}

# An object that is merely not in the input is most likely made by hand, so only the first that refers to it says so.
_reported(entry) := entry.finding if {
	not entry.finding.unverified
} else := object.union(entry.finding, {"message": with_others(entry.finding.message, count(referrers) - 1)}) if {
	referrers := {id | some id in data.facts["flux.referrers"][entry.target]} | {data.subject.id}
	min(referrers) == data.subject.id
}

with_others(message, 0) := message

with_others(message, 1) := sprintf("%s; 1 other object refers to it too", [message])

with_others(message, others) := sprintf("%s; %d other objects refer to it too", [message, others]) if others > 1

_finding(ref) := _needs_namespace(ref) if {
	ref.role == "health"
	ref.target.namespace == ""
	scope.is_namespaced(ref.target.kind)
} else := _lacks_key(ref) if {
	reference.resolve(ref.target)
} else := object.union_n([finding, _in_a_loose_overlay(finding), _templated(ref.target)]) if {
	not _is_generated(ref.target)
	finding := missing.finding(ref.target, ref.path)
}

_needs_namespace(ref) := {
	"path": ref.path,
	"key": reference.id(ref.target),
	"message": sprintf("the health check of %s names no namespace, and Flux assumes none", [reference.label(ref.target)]),
	"fix": "add the namespace to the health check",
}

_lacks_key(ref) := {
	"path": _key_path(ref),
	"key": concat("/", [reference.id(ref.target), key]),
	"related": [reference.related(ref.target)],
	"compared": keys,
	"message": sprintf("%s has no key %s", [reference.label(ref.target), key]),
	"fix": sprintf("set valuesKey to one that it has: %s", [concat(", ", keys)]),
} if {
	ref.role == "values"
	key := object.get(ref.written, "valuesKey", "values.yaml")
	keys := keys_of(reference.resolve(ref.target))
	keys != set()
	not key in keys
}

_key_path(ref) := array.concat(array.slice(ref.path, 0, count(ref.path) - 1), ["valuesKey"])

# METADATA
# description: The keys of a ConfigMap or Secret.
keys_of(holder) := object.keys(value.map(holder, "data")) | object.keys(value.map(holder, "stringData"))

_is_generated(target) if kinds.is_bootstrapped(target)

_is_generated(target) if {
	id := reference.id(target)
	data.facts["flux.artifacts"][id]
}

# An overlay that nothing deploys is not a whole cluster, so what the cluster provides is missing from it.
_in_a_loose_overlay(finding) := {"unverified": "may-be-created", "fix": fix} if {
	finding.unverified in {"not-in-input", "assumed-namespace"}
	data.subject.kind == kinds.release
	origins.own.renderer == "kustomize"
	not origins.own.deployed_by
	fix := "no Flux Kustomization here deploys this release; to verify it, pass what its cluster has with --inventory"
} else := {}

_templated(target) := {"unverified": "may-be-created", "fix": fix} if {
	not data.params.complete
	by := min({template.by |
		some template in data.facts["flux.templates"][reference.short_kind(target.kind)]
		glob.match(template.name, null, target.name)
	})
	fix := sprintf("ResourceSet %s may create it; to verify that, use --cluster", [by])
} else := {}

# flux/no-namespace reports the cause.
_follows_from_a_missing_namespace(finding) if {
	some id in ({data.subject.id} | {reference.id(other) | some other in finding.related})
	data.facts["flux.without_namespace"][id]
}

_may_come_with_the_delivery(ref, _) if {
	ref.role == "health"
	delivery.outcome.state != "rendered"
}

_may_come_with_the_delivery(ref, finding) if {
	ref.role == "health"
	finding.unverified
	not _delivers_only_what_is_seen
}

_delivers_only_what_is_seen if {
	delivery.rendered
	not strings.any_prefix_match(delivery.objects, ["helm.toolkit.fluxcd.io/", "kustomize.toolkit.fluxcd.io/"])
}
