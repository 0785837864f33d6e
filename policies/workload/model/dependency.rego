# METADATA
# description: |
#   Sorts references whose target is missing into those that are reported and those that are taken on trust.
#   A reference has a `target`, a `path`, and an `effect`: what follows if the target is not there.
package statute.workload.model.dependency

import data.statute.core.missing
import data.statute.core.reference
import data.statute.workload.model.subject

# METADATA
# description: One finding for each missing target, at its first reference.
findings(references) := {finding | some finding in _missing(references); not _is_assumed(finding)}

# METADATA
# description: The facts from which one info lists every target that is taken on trust.
assumptions(references) := {fact |
	not subject.observed
	not data.subject.inventory
	some finding in _missing(references)
	_is_assumed(finding)
	some fact in [
		{"index": "workload.assuming", "key": data.subject.id, "value": finding.related[0].kind},
		{"index": "workload.assumed", "key": "all", "value": [data.subject.id, finding.path, finding.related[0]]},
	]
}

_missing(references) := {object.union(finding, {"message": concat(", so ", [finding.message, first.effect])}) |
	some target in {ref.target | some ref in references; not reference.resolve(ref.target)}
	[_, first] := min({[ref.path, ref] | some ref in references; ref.target == target})
	finding := missing.finding(target, first.path)
}

_is_assumed(finding) if {
	finding.unverified in {"may-be-created", "unknown-value"}
} else if {
	# A dump shows what is missing only among the kinds that it has.
	finding.unverified
	subject.observed
	not _has_any(finding.related[0])
} else if {
	finding.unverified
	not subject.observed
	_comes_from_elsewhere(finding.related[0])
}

# Secrets are often made by hand, and a cloud brings its own storage classes.
_comes_from_elsewhere(target) if {
	target.kind in {"/Secret", "storage.k8s.io/StorageClass"}
} else if {
	target.kind in _platform_kinds
	not _has_any(target)
} else if {
	# A name that two workloads agree on is no typo. Terraform and scripts make such objects.
	data.facts["workload.wanted_by"][reference.id(target)][1]
}

# A platform provides these, unless the input shows that it defines its own.
_platform_kinds := {
	"cert-manager.io/ClusterIssuer",
	"external-secrets.io/ClusterSecretStore",
	"networking.k8s.io/IngressClass",
	"node.k8s.io/RuntimeClass",
	"scheduling.k8s.io/PriorityClass",
}

_has_any(target) if data.objects[target.kind][target.namespace][_].kind
