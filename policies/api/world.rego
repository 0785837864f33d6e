# METADATA
# description: What a user's rule may know of any object. It is promised in docs/reference/policy-interface.md.
package statute.api.world

import data.statute.lib.kube
import data.statute.lib.own
import data.statute.lib.value

# METADATA
# description: One object. The namespace of a cluster-scoped one is "".
get(kind, namespace, name) := data.objects[kind][namespace][name]

# METADATA
# description: The set of a kind's objects in one namespace.
objects_in(kind, namespace) := {obj | some obj in data.objects[kind][namespace]}

# METADATA
# description: The set of all a kind's objects.
objects(kind) := {obj |
	some in_namespace in data.objects[kind]
	some obj in in_namespace
}

# METADATA
# description: The status that an object's controller would write.
status(obj) := data.computed[_id(obj)].status

# METADATA
# description: The `state` and `message` of an object that was read from a cluster.
readiness(obj) := data.computed[_id(obj)].readiness

# METADATA
# description: The value of a parameter.
parameter(pack, key) := setting if {
	setting := data.params[own.moved(pack)][key]
} else := data.params[pack][key]

# METADATA
# description: The sorted values that a user's stage, named as PACK/STAGE, published under a key.
facts(stage, key) := values if {
	contains(stage, "/")
	values := data.facts[stage][key]
} else := []

# METADATA
# description: Whether an object that is missing is certainly missing.
complete := data.params.complete

# METADATA
# description: The clock, in nanoseconds since 1970.
now_ns := data.params.now_ns

# The subject may have no name but the one that the host made up.
_id(obj) := data.subject.id if {
	obj == input
} else := kube.id(kube.kind_of(obj), value.text(obj.metadata, "namespace"), obj.metadata.name)
