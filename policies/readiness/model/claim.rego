# METADATA
# description: A PersistentVolumeClaim whose class binds it only when a Pod first uses it.
package statute.readiness.model.claim

import data.statute.lib.value
import data.statute.readiness.model.say

# METADATA
# description: The verdict while it waits on purpose. The scheduler names a node once there is a Pod to bind it for.
unused := object.union(say.in_progress(["status", "phase"], message), advice) if {
	input.status.phase == "Pending"
	value.text(input.spec, "volumeName") == ""
	not input.metadata.annotations["volume.kubernetes.io/selected-node"]

	class := input.spec.storageClassName
	data.objects["storage.k8s.io/StorageClass"][""][class].volumeBindingMode == "WaitForFirstConsumer"

	message := sprintf("the claim waits for its first Pod, as StorageClass %s asks", [class])
	advice := {"severity": "info", "fix": "nothing is wrong; it binds when a Pod that uses it is scheduled"}
}
