# METADATA
# title: Encrypted Secret is not decrypted
# description: |
#   Flux decrypts only for a Kustomization that has `decryption`. One without it fails on a Secret that
#   SOPS has encrypted. A parent may add the field, so it is checked only if its parent is in the
#   input, or if it is a cluster's entry point.
# custom:
#   severity: error
#   kinds: [Kustomization]
package statute.flux.rules["not-decrypted"]

import data.statute.core.reference
import data.statute.flux.model.delivery
import data.statute.lib.result
import data.statute.lib.words

report.check contains result.violation(rego.metadata.chain(), delivery.by_effect(finding)) if {
	labels := {reference.label(secret) | some secret in delivery.left_encrypted}
	labels != set()

	finding := {
		"path": ["spec", "path"],
		"related": delivery.left_encrypted,
		"message": sprintf("SOPS has encrypted %s, but this Kustomization does not decrypt", [words.some_of(labels)]),
		"fix": "add spec.decryption, with provider: sops and the secretRef of your key",
	}
}
