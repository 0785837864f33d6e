# METADATA
# description: The Ingresses and routes that send requests to a Service of their own namespace.
package statute.workload.model.fronts

import data.statute.lib.group
import data.statute.lib.kube
import data.statute.workload.model.ingress

# METADATA
# description: Each has its `id`, and the `port` that it names, by name or number.
of(namespace, service) := sort(object.get(_index(namespace), service, []))

# This is built only once a Service is at fault, and then shared by all of the namespace.
_index(namespace) := group.by_key(array.concat(_ingresses(namespace), _routes(namespace)))

_ingresses(namespace) := [[backend.name, front] |
	some name, found in data.objects["networking.k8s.io/Ingress"][namespace]
	some backend in ingress.backends_of(found.spec)
	front := {"id": kube.id("networking.k8s.io/Ingress", namespace, name), "port": backend.port}
]

_routes(namespace) := [[backend.name, {"id": kube.id(kind, namespace, name), "port": backend.port}] |
	some short_kind in ["GRPCRoute", "HTTPRoute", "TCPRoute", "TLSRoute", "UDPRoute"]
	kind := concat("/", ["gateway.networking.k8s.io", short_kind])
	some name, found in data.objects[kind][namespace]
	some rule in found.spec.rules
	some backend in rule.backendRefs
	object.get(backend, "kind", "Service") == "Service"
	object.get(backend, "namespace", namespace) == namespace
]
