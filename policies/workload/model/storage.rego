# METADATA
# description: The claims and storage classes that the subject waits for.
package statute.workload.model.storage

import data.statute.core.reference
import data.statute.workload.model.pod
import data.statute.workload.model.subject

claims contains {"target": target, "path": path, "effect": "its Pods stay Pending"} if {
	some i, volume in pod.spec.volumes
	target := subject.beside("/PersistentVolumeClaim", volume.persistentVolumeClaim.claimName)
	not volume.name in {template.metadata.name | some template in input.spec.volumeClaimTemplates}
	not _is_a_stateful_sets(target.name)
	path := pod.at(["volumes", i, "persistentVolumeClaim", "claimName"])
}

# A StatefulSet's claims are called TEMPLATE-SET-NUMBER.
_is_a_stateful_sets(name) if {
	regex.match(`-\d+$`, name)
	words := split(name, "-")
	some i, _ in words
	owner := reference.resolve(subject.beside("apps/StatefulSet", concat("-", array.slice(words, i, count(words) - 1))))
	owner.spec.volumeClaimTemplates[_].metadata.name == concat("-", array.slice(words, 0, i))
}

classes contains {"target": target, "path": path, "effect": "the claim stays Pending"} if {
	some [claim_path, claim] in _claim_specs
	target := subject.global("storage.k8s.io/StorageClass", claim.storageClassName)

	# A claim binds to a volume that is already there by the class's name alone.
	not claim.volumeName
	not _has_volumes(target.name)
	path := array.concat(claim_path, ["storageClassName"])
}

_has_volumes(class) if data.facts["workload.volume_classes"][class][0]

_claim_specs contains [["spec"], input.spec] if data.subject.kind == "/PersistentVolumeClaim"

_claim_specs contains [["spec", "volumeClaimTemplates", i, "spec"], template.spec] if {
	some i, template in input.spec.volumeClaimTemplates
}

_claim_specs contains [pod.at(["volumes", i, "ephemeral", "volumeClaimTemplate", "spec"]), claim] if {
	some i, volume in pod.spec.volumes
	claim := volume.ephemeral.volumeClaimTemplate.spec
}
