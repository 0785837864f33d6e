# METADATA
# description: Publishes the classes that volumes have, which need not exist as objects.
package statute.workload.stage.volume

facts contains {"index": "workload.volume_classes", "key": input.spec.storageClassName, "value": true} if {
	is_string(input.spec.storageClassName)
}
