# METADATA
# title: Service's targetPort names no port of its Pods
# description: |
#   That port of the Service has no endpoints. It is a warning if the Service has other ports that work,
#   and no Ingress or route uses this one.
# custom:
#   severity: error
#   kinds: [Service]
#   curable: true
package statute.workload.rules["target-port"]

import data.statute.core.reference
import data.statute.lib.result
import data.statute.lib.value
import data.statute.lib.words
import data.statute.workload.model.fronts
import data.statute.workload.model.service

report.service contains result.violation(rego.metadata.chain(), finding) if {
	some i in service.unresolved_ports
	port := input.spec.ports[i]

	finding := {
		"path": ["spec", "ports", i, "targetPort"],
		"key": port.targetPort,
		"severity": _severity(port),
		"message": sprintf(
			"%s has no %s port named %s, so port %v of the Service has no endpoints",
			[reference.label(service.workloads[0]), object.get(port, "protocol", "TCP"), port.targetPort, port.port],
		),
		"fix": _fix(_names),
		"related": [reference.related(service.workloads[0])],
		"compared": _names,
	}
}

_names contains sprintf("%s (%s)", [known.name, known.protocol]) if {
	some known in service.container_ports
	known.name != ""
}

_severity(port) := "error" if {
	count(service.unresolved_ports) == count(input.spec.ports)
} else := "error" if {
	some front in fronts.of(data.subject.namespace, data.subject.name)
	front.port in {port.port, value.text(port, "name")}
} else := "warning"

_fix(names) := "name the container's port, or give its number here" if {
	count(names) == 0
} else := sprintf("use a port that it has: %s", [words.some_of(names)])
