# METADATA
# description: What an Ingress refers to, and the hosts and paths that it takes.
package statute.workload.model.ingress

import data.statute.lib.value
import data.statute.workload.model.subject

backends := backends_of(input.spec)

# METADATA
# description: Each Service backend with its `name`, its `port` as a name or number, and the paths of both.
backends_of(spec) := [backend |
	some [path, service] in array.concat(
		[[["spec", "rules", i, "http", "paths", j, "backend", "service"], route.backend.service] |
			some i, rule in spec.rules
			some j, route in rule.http.paths
		],
		[[["spec", "defaultBackend", "service"], service] | service := spec.defaultBackend.service],
	)
	some field in ["name", "number"]
	not service.port[field] in {"", 0, null}

	# The AWS controller's word for an action, which is no Service.
	service.port[field] != "use-annotation"
	backend := {
		"name": service.name, "path": array.concat(path, ["name"]),
		"port": service.port[field], "port_path": array.concat(path, ["port", field]),
	}
]

services contains {"target": target, "path": backend.path, "effect": "its requests get 503"} if {
	some backend in backends
	target := subject.beside("/Service", backend.name)
}

classes contains {"target": target, "path": ["spec", "ingressClassName"], "effect": effect} if {
	target := subject.global("networking.k8s.io/IngressClass", input.spec.ingressClassName)
	effect := "no controller serves this Ingress and its requests get 404"
}

secrets contains {"target": target, "path": ["spec", "tls", i, "secretName"], "effect": effect} if {
	some i, tls in input.spec.tls
	target := subject.beside("/Secret", tls.secretName)
	effect := "clients get the controller's default certificate, or none"
}

# METADATA
# description: Whether a Service has a port, given by name or number. An ExternalName needs none.
has_port(service, port) if {
	service.spec.type == "ExternalName"
} else if {
	some declared in service.spec.ports
	some field in ["name", "port"]
	declared[field] == port
}

# METADATA
# description: Each host and path with a `key` that is equal for those that one controller cannot tell apart.
claims contains {"key": key, "url": concat("", [rule.host, path]), "path": at} if {
	not _annotations["nginx.ingress.kubernetes.io/canary"] == "true"
	some i, rule in input.spec.rules
	some j, route in rule.http.paths
	rule.host != ""
	path := value.text(route, "path")
	key := json.marshal([_class, _conditions, rule.host, path, value.text(route, "pathType") == "Exact"])
	at := ["spec", "rules", i, "http", "paths", j, "path"]
}

_annotations := value.map(input.metadata, "annotations")

_class := input.spec.ingressClassName if {
	is_string(input.spec.ingressClassName)
} else := value.text(_annotations, "kubernetes.io/ingress.class")

# Annotations with which a controller matches on more than host and path.
_conditions := {name: written |
	some name, written in _annotations
	regex.match(`/(router\.(entrypoints|priority)|conditions\..*|listen-ports|group\.name|scheme|headers\..*)$`, name)
}
