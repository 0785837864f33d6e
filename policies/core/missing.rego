# METADATA
# description: |
#   Files are seldom the whole cluster, so a missing object is an error only on evidence.
#   Without any the finding is `unverified`, and statute.lib.evidence lowers its severity.
package statute.core.missing

import data.statute.core.creator
import data.statute.core.generated
import data.statute.core.makers
import data.statute.core.namesake
import data.statute.core.near_miss
import data.statute.core.reference
import data.statute.lib.kube
import data.statute.lib.origins

# METADATA
# description: |
#   The finding for a reference, at a path of the subject, to a target that is missing. It is undefined if
#   the target is there or will be generated, if its kind was not read, or if a failed build may be the cause.
finding(target, path) := object.union(verdict, {
	"path": path,
	"message": message(target),
	"related": array.concat([entry(target)], object.get(verdict, "related", [])),
	"curable": true,
}) if {
	reference.absent(target)
	not generated.expected(target)
	not _may_be_unbuilt(target)
	verdict := _verdict(target)
}

# METADATA
# description: Says no more than the input shows.
message(target) := sprintf("%s does not exist", [reference.label(target)]) if {
	data.params.complete
} else := sprintf("%s is not in the input", [reference.label(target)])

# METADATA
# description: A missing target as an entry of a finding's `related`.
entry(target) := object.union(reference.related(target), {"missing": true})

# A build that failed would not have made what is in a file that nothing lists.
_may_be_unbuilt(target) if {
	creator.failed_build(target)
	_unlisted(target) == set()
}

# The first that applies, from the strongest evidence down.
_verdict(target) := _certain(target) if {
	data.params.complete
} else := _may_be_created(creator.same_name(target)) if {
	creator.same_name(target)
} else := _left_out(target) if {
	_left_out(target)
	not _may_be_a_charts_copy(target)
} else := _hashed(target) if {
	_hashed(target)
} else := {"unverified": "unknown-value", "fix": "add it, unless a variable gives its name", "compared": names} if {
	names := near_miss.with_variables(target)
	names != set()
} else := _may_be_created(creator.nearby(target)) if {
	creator.nearby(target)
} else := _mistaken(target) if {
	_mistaken(target)
} else := _may_be_created(creator.anywhere(target)) if {
	creator.anywhere(target)
} else := {"fix": _create(target)} if {
	creator.only_in_repositories(target.kind)
	data.facts["source.environment"].this[_].whole
	not origins.own.aside
} else := _unverified(target)

# Repositories keep what a chart renders, to bootstrap with, in files that nothing deploys.
_may_be_a_charts_copy(target) if {
	target.kind == "/Service"
	creator.nearby(target)
	_removed(target) == set()
}

_unlisted(target) := {[reference.label(source), found.file] |
	some source in _sources(target)
	some namespace in {source.namespace, ""}
	some found in data.facts["source.undeployed"][kube.id(source.kind, namespace, source.name)]
	not _is_applied_by_hand(source.kind, found)
}

# A cluster's first keys and settings are often kept from the delivery tool, which needs them to start.
_is_applied_by_hand(kind, undeployed) if {
	kind in {"/ConfigMap", "/Secret"}
	undeployed.excluded
}

_removed(target) := {reference.label(source) |
	some source in _sources(target)
	data.facts["diff.removed"][reference.id(source)]
}

_is_no_longer_generated(target) if {
	id := reference.id(target)
	data.facts["core.provided_before"][id]
	not data.facts["core.hashed"][id]
}

_certain(target) := _left_out(target) if {
	_left_out(target)
} else := _hashed(target) if {
	_hashed(target)
} else := _mistaken(target) if {
	_mistaken(target)
} else := {"fix": _create(target)}

_create(target) := sprintf("create %s, or correct the name", [reference.label(target)])

_may_be_created(by) := {
	"unverified": "may-be-created",
	"fix": sprintf("%s may create it; to verify that, use --cluster, or pass what it creates with --inventory", [by]),
}

# The repository has the object, or had it until this change.
_left_out(target) := {"fix": fix} if {
	[label, file] := min(_unlisted(target))
	fix := sprintf("%s is in %s, which nothing deploys: list that file in a kustomization", [label, file])
} else := {"fix": sprintf("this change removes %s: keep it, or remove the reference too", [label])} if {
	label := min(_removed(target))
} else := {"fix": fix} if {
	_is_no_longer_generated(target)
	fix := sprintf("after this change nothing creates %s: undo that, or change the reference", [reference.label(target)])
}

# The target, and what would generate it under the usual names: ExternalSecret `web` for Secret `web-secret`.
_sources(target) := {reference.related(target)} | {{"kind": kind, "namespace": target.namespace, "name": name} |
	target.kind == "/Secret"
	some kind in makers.named_as_their_secret
	some name in {target.name, regex.replace(target.name, `-(secret|tls)$`, "")}
}

# Kustomize gave what it generated a hash, and left this reference as it was.
_hashed(target) := {"fix": fix, "related": [object.union(reference.related(target), {"name": name})]} if {
	id := reference.id(target)
	name := data.facts["core.hashed"][id][0]
	fix := concat(" ", [
		sprintf("kustomize named it %s, and renames only references that it knows of, in its build and namespace:", [name]),
		"list this field under nameReference in `configurations`, or set disableNameSuffixHash",
	])
}

# The input has the object that was meant.
_mistaken(target) := {"fix": sprintf("did you mean %s?", [reference.place(meant)]), "related": [meant]} if {
	own_words := near_miss.words(concat("-", [data.subject.namespace, data.subject.name]))
	meant := object.union(reference.related(target), {"name": near_miss.name(target, own_words)})
} else := {"fix": fix, "related": [meant]} if {
	meant := namesake.kindred(target)
	fix := sprintf("there is a %s, but this refers to a %s", [reference.label(meant), reference.short_kind(target.kind)])
} else := {"fix": fix, "related": [reference.related(meant)]} if {
	meant := namesake.elsewhere(target)
	not meant.common
	not meant.assumed
	not _is_assumed(target)
	not creator.may_replicate(target)
	fix := sprintf("did you mean %s, in another namespace?", [reference.place(meant)])
}

_unverified(target) := {"unverified": "assumed-namespace", "fix": fix, "related": [reference.related(other)]} if {
	other := namesake.elsewhere(target)
	true in {other.assumed, _is_assumed(target)}
	fix := sprintf("there is a %s, but a namespace was only assumed: name it, or pass -n", [reference.place(other)])
} else := {
	"unverified": "not-in-input",
	"fix": "add it; or, if something else creates it, pass it with --inventory or use --cluster",
}

_is_assumed(target) := target.assumed if {
	is_boolean(target.assumed)
} else if {
	target.namespace == data.subject.namespace
	reference.namespace_assumed(input)
} else := false
