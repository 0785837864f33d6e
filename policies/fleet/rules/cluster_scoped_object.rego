# METADATA
# title: Cluster-scoped object under a forced namespace
# description: With `targetNamespace` on the GitRepo, or `namespace` in fleet.yaml, such a bundle is ErrApplied.
# custom:
#   severity: error
#   kinds: [GitRepo, HelmOp, fleet.yaml]
package statute.fleet.rules["cluster-scoped-object"]

import data.statute.core.reference
import data.statute.fleet.model.plan
import data.statute.fleet.model.scope
import data.statute.fleet.model.source
import data.statute.lib.result
import data.statute.lib.words

report.bundle contains result.violation(rego.metadata.chain(), finding) if some finding in _own

report.source contains result.violation(rego.metadata.chain(), finding) if some finding in _own

report.source contains result.violation(rego.metadata.chain(), finding) if {
	some one in source.bundles
	count(one.cluster_scoped) > 0
	bundle := reference.from_id(one.id)

	finding := {
		"path": ["spec", "targetNamespace"],
		"key": bundle.name,
		"related": [bundle],
		"message": _message("targetNamespace", bundle.name, one.cluster_scoped),
		"fix": "remove spec.targetNamespace, and set defaultNamespace in fleet.yaml",
	}
}

_own contains object.union(finding, _evidence(variants)) if {
	some path in {variant.namespace_path | some variant in plan.variants}
	variants := [variant | some variant in plan.variants; variant.namespace_path == path; scope.refused(variant) != []]
	variants != []

	finding := {
		"path": path,
		"message": _message("namespace", data.subject.name, {one | some v in variants; some one in scope.refused(v)}),
		"fix": "write defaultNamespace in place of namespace",
	}
}

_evidence(variants) := {"unverified": "not-in-input"} if {
	every variant in variants {
		variant.assumed
	}
} else := {}

_message(field, bundle, objects) := sprintf(
	"%s forbids cluster-scoped objects, so bundle %s will be ErrApplied: it has %s",
	[field, bundle, words.some_of(objects)],
)
