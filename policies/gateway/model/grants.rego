# METADATA
# description: Whether a ReferenceGrant allows a reference to another namespace.
package statute.gateway.model.grants

import data.statute.core.reference
import data.statute.lib.kube

# METADATA
# description: The key under which a grant is published. An empty name in `to` stands for every name.
key(from, to) := concat(" ", [from.kind, from.namespace, to.kind, to.namespace, to.name])

# METADATA
# description: Whether the referrer may point at the target.
# scope: document
allow(referrer, named) if named.namespace in {"", referrer.metadata.namespace}

allow(referrer, named) if {
	from := {"kind": kube.kind_of(referrer), "namespace": referrer.metadata.namespace}
	some name in ["", named.name]
	data.facts["gateway.grants"][key(from, {"kind": named.kind, "namespace": named.namespace, "name": name})]
}

allow(_, _) if reference.unknown(_grant)

_grant := "gateway.networking.k8s.io/ReferenceGrant"

# METADATA
# description: The fault of a reference at a path that no grant allows.
fault(referrer, named, path) := object.union(_evidence(referrer, named), {
	"rule": "ref-not-permitted",
	"what": "not-granted",
	"reason": "RefNotPermitted",
	"path": array.concat(path, ["namespace"]),
	"key": reference.id(named),
	"related": [reference.related(named)],
	"compared": [referrer.metadata.namespace, _with_variables(named.namespace)],
	"referrer": reference.related(reference.to(referrer)),
	"target": named,
})

_with_variables(namespace) := [spec | some spec in data.facts["gateway.grants_with_variables"][namespace]]

_evidence(referrer, named) := {} if {
	data.params.complete
} else := {"unverified": "reported-otherwise"} if {
	reported_resolved(referrer)
} else := {"unverified": "assumed-namespace"} if {
	reference.namespace_assumed(referrer)
} else := {} if {
	data.objects[_][named.namespace]
} else := {"unverified": "not-in-input"}

# METADATA
# description: Whether an object's own status, which is current, says that all its references resolve.
reported_resolved(obj) if {
	{[found.status, object.get(found, "observedGeneration", null)] |
		some list in ["parents", "listeners"]
		some part in obj.status[list]
		some found in part.conditions
		found.type == "ResolvedRefs"
	} == {["True", obj.metadata.generation]}
}
