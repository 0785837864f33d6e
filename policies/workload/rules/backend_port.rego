# METADATA
# title: Ingress names a port that its Service lacks
# description: |
#   Requests for that path get 503. The port is the Service's own, and not the container's.
# custom:
#   severity: error
#   kinds: [Ingress]
#   curable: true
package statute.workload.rules["backend-port"]

import data.statute.core.reference
import data.statute.lib.result
import data.statute.lib.words
import data.statute.workload.model.ingress
import data.statute.workload.model.subject

report.ingress contains result.violation(rego.metadata.chain(), finding) if {
	some backend in ingress.backends
	target := subject.beside("/Service", backend.name)
	found := reference.resolve(target)
	not ingress.has_port(found, backend.port)
	not _is_repeated(backend)

	finding := {
		"path": backend.port_path,
		"key": sprintf("%s:%v", [backend.name, backend.port]),
		"message": sprintf("%s has no port %v, so its requests get 503", [reference.label(target), backend.port]),
		"fix": _fix([port | some port in found.spec.ports], backend.port),
		"related": [target],
		"compared": [object.filter(port, ["name", "port"]) | some port in found.spec.ports],
	}
}

_is_repeated(backend) if {
	some other in ingress.backends
	[other.name, other.port] == [backend.name, backend.port]
	other.path < backend.path
}

_fix(ports, written) := sprintf("that is its targetPort; use its port, %v", [meant]) if {
	meant := min({port.port | some port in ports; port.targetPort == written})
} else := sprintf("use a port that it has: %s", [words.some_of([_label(port) | some port in ports])]) if {
	ports != []
} else := "add the port to the Service"

_label(port) := sprintf("%v (%v)", [port.port, port.name]) if {
	port.name
} else := sprintf("%v", [port.port])
