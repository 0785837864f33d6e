# METADATA
# description: What a Pod of the subject's namespace asks for, once the API server has filled in the defaults.
package statute.workload.model.resources

import data.statute.lib.value
import data.statute.workload.model.pod
import data.statute.workload.model.quantity

# METADATA
# description: The items of the namespace's LimitRanges, each with its `range` as a target.
limit_items := [object.union(item, {"range": target}) |
	some name, range in data.objects["/LimitRange"][data.subject.namespace]
	some item in range.spec.limits
	is_object(item)
	target := {"kind": "/LimitRange", "namespace": data.subject.namespace, "name": name}
]

containers := containers_of(pod.spec)

# METADATA
# description: |
#   A Pod's containers with their `requests` and `limits`. Undefined if an amount cannot
#   be read, or if the Pod has resources of its own, which take the containers' place.
containers_of(spec) := [object.union(container, _amounts(container.fields)) | some container in written] if {
	value.map(spec, "resources") == {}
	written := pod.containers_of(spec)
	every container in written {
		_is_readable(value.map(container.fields, "resources"))
	}
}

_is_readable(written) if {
	every side in ["requests", "limits"] {
		count(quantity.amounts(value.map(written, side))) == count(value.map(written, side))
	}
}

_amounts(fields) := {
	"limits": object.union(_defaults(["max", "default"]), limits),
	"requests": object.union_n([_defaults(["min", "max", "default", "defaultRequest"]), limits, requests]),
} if {
	written := value.map(fields, "resources")
	limits := quantity.amounts(value.map(written, "limits"))
	requests := quantity.amounts(value.map(written, "requests"))
}

# Of the fields, a later one wins.
_defaults(fields) := object.union_n([quantity.amounts(item[field]) |
	some item in limit_items
	item.type == "Container"
	some field in fields
])

# METADATA
# description: |
#   The `requests` or `limits` of the subject's whole Pod: those of the containers that last, or
#   of an init container with the sidecars before it, whichever is more.
total(side) := {resource: max(_peaks(side, resource)) |
	some container in containers
	some resource, _ in container[side]
} if {
	containers
}

_peaks(side, resource) := {_lasting(containers, side, resource)} | {peak |
	some i, container in containers
	not container.lasting
	peak := container[side][resource] + _lasting(array.slice(containers, 0, i), side, resource)
}

_lasting(among, side, resource) := sum([container[side][resource] | some container in among; container.lasting])

# METADATA
# description: |
#   Where to change a resource: at the container that has the most of it.
path_of(side, resource) := pod.at(array.concat(path, ["resources", side, resource])) if {
	[_, path] := min({[0 - object.get(container[side], resource, 0), container.path] | some container in containers})
}
