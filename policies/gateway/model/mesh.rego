# METADATA
# description: The parents of the route that is the input that are no Gateways, but Services in Istio's mesh.
package statute.gateway.model.mesh

import data.statute.core.reference
import data.statute.gateway.model.faults

controller := {"controllerName": "istio.io/gateway-controller"}

# METADATA
# description: Whether the input shows that Istio is installed.
present if data.facts["gateway.meshes"].istio

# METADATA
# description: One entry for each such parentRef, with its `index`, `ref` and `target`.
entries := [{"index": i, "ref": ref, "target": named} |
	some i, ref in input.spec.parentRefs
	named := reference.target(ref, input, "gateway.networking.k8s.io/Gateway")
	named.kind in {"/Service", "networking.istio.io/ServiceEntry"}
	present
]

# METADATA
# description: The fault of an entry whose parent is not there.
refusal(entry) := faults.because(fault, "NoMatchingParent") if {
	faults.is_missing(entry.target)
	fault := faults.not_found("parent-not-found", entry.target, ["spec", "parentRefs", entry.index, "name"])
}

# METADATA
# description: Whether the mesh knows a hostname, from a ServiceEntry or a Service.
# scope: document
knows(name) if name in _declared_hosts

knows(name) if {
	[service, namespace, "svc"] = array.slice(split(name, "."), 0, 3)
	data.objects["/Service"][namespace][service]
}

knows(_) if reference.unknown("networking.istio.io/ServiceEntry")

_declared_hosts contains name if {
	some there in data.objects["networking.istio.io/ServiceEntry"]
	some entry in there
	some name in entry.spec.hosts
}
