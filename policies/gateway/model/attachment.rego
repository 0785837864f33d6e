# METADATA
# description: Which listeners the route that is the input reaches, through each of its parentRefs.
package statute.gateway.model.attachment

import data.statute.gateway.model.hostname
import data.statute.gateway.model.namespaces

# METADATA
# description: |
#   One entry for each parentRef whose parent is there to write a status. Its listeners narrow from
#   those `named`, to those `admitting` the route, to those `reached`, each with its effective hostnames.
entries := [{"index": i, "ref": ref, "parent": parent, "named": named, "admitting": admitting, "reached": reached} |
	some i, ref in input.spec.parentRefs
	{"parent": parent, "named": named, "admitting": admitting} := offer(input.kind, input.metadata.namespace, ref)

	reached := [{"listener": listener, "hostnames": names} |
		some listener in admitting
		names := hostname.effective(hostnames, listener)
		count(names) > 0
	]
]

# METADATA
# description: |
#   The `parent`, `named` and `admitting` of a parentRef. They depend on nothing else
#   of a route than its kind and namespace, so they are worked out once for many routes.
offer(kind, namespace, ref) := {"parent": parent, "named": named, "admitting": admitting} if {
	parent := data.facts["gateway.parents"][parent_id(namespace, ref)][0]
	parent.state == "serving"

	named := [listener |
		some listener in parent.listeners
		object.get(ref, "sectionName", listener.name) == listener.name
		object.get(ref, "port", listener.port) == listener.port
	]
	admitting := [listener |
		some listener in named
		kind in listener.kinds
		namespaces.admit(listener.namespaces, parent.target.namespace, namespace)
	]
}

# METADATA
# description: The id of what a parentRef of a route in a namespace names.
parent_id(namespace, ref) := concat("/", [
	object.get(ref, "group", "gateway.networking.k8s.io"),
	object.get(ref, "kind", "Gateway"),
	object.get(ref, "namespace", namespace),
	ref.name,
])

default hostnames := []

hostnames := input.spec.hostnames if input.kind in {"GRPCRoute", "HTTPRoute", "TLSRoute"}
