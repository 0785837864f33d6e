# METADATA
# description: Tells a backend which BackendTLSPolicies name it, oldest first.
package statute.gateway.stage.tls_target

import data.statute.core.reference
import data.statute.gateway.model.age
import data.statute.gateway.model.mesh

targets := [{"path": ["spec", "targetRefs", i], "ref": ref, "named": named, "section": section} |
	some i, ref in input.spec.targetRefs
	named := reference.target(object.remove(ref, ["namespace"]), input, "/Service")
	section := object.get(ref, "sectionName", "")
]

# METADATA
# description: Whether Istio is there, and was told to leave the policy to another controller.
is_ignored if {
	lower(input.metadata.annotations["istio.io/ignore-policy-attachment"]) == "true"
	mesh.present
}

facts contains {"index": "gateway.tls_policies", "key": target.named.id, "value": claim} if {
	not is_ignored
	some target in targets
	claim := object.union(age.subject, {"section": target.section})
}
