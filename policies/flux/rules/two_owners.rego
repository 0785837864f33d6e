# METADATA
# title: Two Kustomizations apply one object
# description: |
#   Each takes the object from the other in turn, and when one stops listing it, it may be deleted
#   under both.
# custom:
#   severity: warning
#   kinds: [Kustomization]
package statute.flux.rules["two-owners"]

import data.statute.core.reference
import data.statute.flux.model.delivery
import data.statute.flux.model.kinds
import data.statute.lib.group
import data.statute.lib.result
import data.statute.lib.words

report.check contains result.violation(rego.metadata.chain(), finding) if {
	some owner, targets in group.by_key(_shared)

	other := reference.from_id(owner)
	labels := [reference.label(target) | some target in targets]
	finding := {
		"path": ["spec", "path"],
		"key": owner,
		"related": array.concat([other], targets),
		"message": sprintf("%s also applies %s", [reference.label(other), words.some_of(labels)]),
		"fix": "list each object under one Kustomization only",
	}
}

# Each object is reported against the first of its owners.
_shared := [[first, target] |
	data.subject.kind == kinds.kustomization
	some id in delivery.objects
	owners := data.facts["source.origins"][id][0].deployed_by
	count(owners) > 1
	first := min({owner | some owner in owners; startswith(owner, data.subject.kind)})
	first != data.subject.id
	target := reference.from_id(id)
	not _is_meant_to_be_shared(target)
]

_is_meant_to_be_shared(target) if {
	some field in ["annotations", "labels"]
	some key, settings in _sharing
	lower(reference.resolve(target).metadata[field][key]) in settings
}

_sharing := {
	"kustomize.toolkit.fluxcd.io/prune": {"disabled"},
	"kustomize.toolkit.fluxcd.io/reconcile": {"disabled"},
	"kustomize.toolkit.fluxcd.io/ssa": {"ifnotpresent", "ignore"},
}
