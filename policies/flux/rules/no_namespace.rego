# METADATA
# title: Object has no namespace
# description: Unlike kubectl, Flux has no default namespace. It fails, and applies none of the Kustomization's objects.
# custom:
#   severity: error
#   kinds: [Kustomization]
package statute.flux.rules["no-namespace"]

import data.statute.flux.model.delivery
import data.statute.flux.model.node
import data.statute.lib.result
import data.statute.lib.words

report.check contains result.violation(rego.metadata.chain(), delivery.by_effect(finding)) if {
	labels := {node.unplaced_label(target) | some target in delivery.without_namespace}
	labels != set()

	finding := {
		"path": ["spec", "path"],
		"related": delivery.without_namespace,
		"message": sprintf("nothing gives a namespace to %s, and Flux assumes none", [words.some_of(labels)]),
		"fix": "set spec.targetNamespace, `namespace` in the folder's kustomization, or each object's metadata.namespace",
	}
}
