# METADATA
# title: Two Kustomizations apply one object
# description: |
#   Each takes the object from the other in turn, and when one stops listing it, it may be deleted
#   under both. It is an error if they apply two versions of something that an application needs to run,
#   as when a copied file has kept its name, and else a warning.
# custom:
#   severity: error
#   kinds: [Kustomization]
package statute.flux.rules["two-owners"]

import data.statute.core.reference
import data.statute.flux.model.delivery
import data.statute.flux.model.kinds
import data.statute.lib.group
import data.statute.lib.origins
import data.statute.lib.result
import data.statute.lib.words

report.check contains result.violation(rego.metadata.chain(), delivery.by_effect(finding)) if {
	_shared[0]
	some [owner, is_contested], targets in group.by_key(_shared)

	other := reference.from_id(owner)
	labels := [reference.label(target) | some target in targets]
	says := _wording[is_contested]
	finding := {
		"severity": says.severity,
		"path": ["spec", "path"],
		"key": concat("", [owner, says.key]),
		"related": array.concat([other], targets),
		"message": sprintf(says.message, [reference.label(other), words.some_of(labels)]),
		"fix": says.fix,
	}
}

_wording := {
	false: {
		"severity": "warning", "key": "",
		"message": "%s also applies %s",
		"fix": "list each object under one Kustomization only",
	},
	true: {
		"severity": "error", "key": " contested",
		"message": "%s applies another %s, so each undoes the other",
		"fix": "if one was copied from the other, give it a name of its own; else keep only one",
	},
}

# Each object is reported against the first of its owners.
_shared := [[[first, _is_contested(target)], target] |
	data.subject.kind == kinds.kustomization
	some id in delivery.objects
	owners := origins.of(id).deployed_by
	count(owners) > 1
	first := min({owner | some owner in owners; startswith(owner, data.subject.kind)})
	first != data.subject.id
	target := reference.from_id(id)
	not _is_meant_to_be_shared(target)
]

default _is_contested(_) := false

_is_contested(target) if {
	origins.of(reference.id(target)).contested
	some pattern in _serving
	glob.match(pattern, ["/"], target.kind)
}

# What an application needs to run or to be reached. Two versions of a dashboard or a Namespace cause no outage.
_serving := [
	"/{ConfigMap,PersistentVolumeClaim,Secret,Service}", "{apps,batch,external-secrets.io}/*",
	"{gateway.networking.k8s.io,networking.istio.io,networking.k8s.io}/*", "{helm,kustomize}.toolkit.fluxcd.io/*",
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
