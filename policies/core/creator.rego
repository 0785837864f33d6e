# METADATA
# description: What may create an object that is not in the input, although the input does not say that it will.
package statute.core.creator

import data.statute.core.reference

# METADATA
# description: Whether a build that failed might have made the target.
failed_build(target) if {
	some namespace in [_home(target), "*"]
	some gap in data.facts["source.gaps"][namespace]
	gap.cause == "build-failed"
}

# METADATA
# description: Whether objects of a kind come only from a repository, and never from a chart or an operator.
only_in_repositories(kind) if {
	glob.match("{*.toolkit.fluxcd.io/*,argoproj.io/App*,fleet.cattle.io/GitRepo}", ["/"], kind)
}

# METADATA
# description: An unrendered release or an operator's resource that has the target's very name, for people.
same_name(target) := min(_called(target, {target.name}))

# METADATA
# description: One that the target is named after, as `db-rw` is after `db`, or else any release in its namespace.
nearby(target) := min(_called(target, _stems(target.name))) if {
	_called(target, _stems(target.name)) != set()
} else := min({_gap_label(gap) | some gap in _unrendered(target, _home(target))})

# METADATA
# description: Something unrendered that may create objects in any namespace.
anywhere(target) := min({_gap_label(gap) | some gap in _unrendered(target, "*")})

# METADATA
# description: Whether Flux applies another repository of the user's, whose policies may copy the target from elsewhere.
may_replicate(target) if {
	target.kind in {"/ConfigMap", "/Secret"}
	some gap in _unrendered(target, "*")
	not gap.third_party
	startswith(gap.by, "kustomize.toolkit.fluxcd.io/")
	data.facts["source.deliveries"][gap.by][_].state == "elsewhere"
}

_called(target, names) := {reference.label(found) |
	not only_in_repositories(target.kind)
	some name in names
	some kind in data.facts["core.operator_resources"][concat("/", [target.namespace, name])]
	found := {"kind": kind, "namespace": target.namespace, "name": name}
	_may_create_more(reference.id(found))
} | {_gap_label(gap) |
	some namespace in [_home(target), "*"]
	some gap in _unrendered(target, namespace)
	gap.name in names
}

# Nothing creates what it needs itself, and all that a rendered release creates is in the input.
_may_create_more(id) if {
	id != data.subject.id
	not _is_rendered(id)
}

_is_rendered(id) if data.facts["source.deliveries"][id][_].state == "rendered"

_unrendered(target, namespace) := [gap |
	some gap in data.facts["source.gaps"][namespace]
	gap.cause == "unrendered"
	gap.by != data.subject.id
	not _is_beyond(gap, target)
]

_is_beyond(gap, target) if {
	startswith(gap.by, "helm.toolkit.fluxcd.io/")
	only_in_repositories(target.kind)
}

# Nothing can be applied to a namespace before that exists, and so cannot be what creates it.
_is_beyond(gap, target) if {
	target.kind == "/Namespace"
	reference.from_id(gap.by).namespace == target.name
}

# Somebody else's manifests know nothing of the sources and dependencies of this repository.
_is_beyond(gap, target) if {
	gap.third_party
	contains(target.kind, ".toolkit.fluxcd.io/")
}

# Nor does a tenant, which applies as an account of its own namespace, provide them for another.
_is_beyond(gap, target) if {
	contains(target.kind, ".toolkit.fluxcd.io/")
	tenant := reference.from_id(gap.by)
	not tenant.namespace in {"flux-system", target.namespace}
	spec := reference.resolve(tenant).spec
	spec.serviceAccountName != ""
	not spec.targetNamespace
}

_gap_label(gap) := reference.label(found) if {
	found := reference.from_id(gap.by)
	reference.resolve(found)
} else := gap.by

# What is deployed to a namespace may create that namespace.
_home(target) := target.name if {
	target.kind == "/Namespace"
} else := target.namespace

# A name's first words, and its last ones.
_stems(name) := {concat("-", stem) |
	parts := split(name, "-")
	some i, _ in parts
	some stem in [array.slice(parts, 0, i + 1), array.slice(parts, i, count(parts))]
}
