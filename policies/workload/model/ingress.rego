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
	named := port_of(service)
	backend := {
		"name": service.name, "path": array.concat(path, ["name"]),
		"port": named.port, "port_path": array.concat(path, ["port", named.field]),
	}
]

# METADATA
# description: A backend's `port`, and the `field` that gives it. The AWS controller's use-annotation names no port.
port_of(service) := [{"port": port, "field": field} |
	some field, port in service.port
	not port in {"", 0, null, "use-annotation"}
][0]

services contains {"target": target, "path": backend.path, "effect": "its requests get 503"} if {
	some backend in backends
	target := subject.beside("/Service", backend.name)
}

classes contains {"target": target, "path": ["spec", "ingressClassName"], "effect": effect} if {
	target := subject.global("networking.k8s.io/IngressClass", input.spec.ingressClassName)
	effect := "no controller serves this Ingress and its requests get 404"
}

secrets contains {"target": target, "path": ["spec", "tls", i, "secretName"], "effect": _no_certificate} if {
	some i, tls in input.spec.tls
	target := subject.beside("/Secret", tls.secretName)
}

_no_certificate := "clients get the controller's default certificate, or none"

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
	is_canary(input) == false
	some i, rule in input.spec.rules
	some j, route in rule.http.paths
	rule.host != ""
	path := value.text(route, "path")
	key := json.marshal([class_of(input), _conditions, rule.host, path, value.text(route, "pathType") == "Exact"])
	at := ["spec", "rules", i, "http", "paths", j, "path"]
}

# METADATA
# description: The name of an Ingress's class, or "".
class_of(found) := found.spec.ingressClassName if {
	is_string(found.spec.ingressClassName)
} else := value.text(_annotations(found), "kubernetes.io/ingress.class")

default is_canary(_) := false

is_canary(found) if found.metadata.annotations["nginx.ingress.kubernetes.io/canary"] == "true"

# METADATA
# description: A text that sorts Ingresses oldest first, and those that are not applied yet last.
created(found) := found.metadata.creationTimestamp if {
	value.text(found.metadata, "creationTimestamp") != ""
} else := "later"

_annotations(found) := value.map(found.metadata, "annotations")

# Annotations with which a controller matches on more than host and path.
_conditions[name] := written if {
	some name, written in _annotations(input)
	regex.match(`/(router\.(entrypoints|priority)|conditions\..*|listen-ports|group\.name|scheme|headers\..*)$`, name)
}
