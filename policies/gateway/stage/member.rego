# METADATA
# description: Tells a Gateway which ListenerSets name it, oldest first.
package statute.gateway.stage.member

import data.statute.core.reference
import data.statute.gateway.model.age

parent := reference.target(input.spec.parentRef, input, "gateway.networking.k8s.io/Gateway")

facts contains {"index": "gateway.sets", "key": parent.id, "value": age.subject} if {
	parent.kind == "gateway.networking.k8s.io/Gateway"
}
