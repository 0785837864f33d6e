# METADATA
# title: Service's targetPort is a number that no container declares
# description: |
#   A container may listen on a port that it does not declare, so this is only a note. Pods that declare
#   no port at all get none.
# custom:
#   severity: info
#   kinds: [Service]
#   curable: true
package statute.workload.rules["undeclared-port"]

import data.statute.core.reference
import data.statute.lib.result
import data.statute.lib.words
import data.statute.workload.model.service
import data.statute.workload.model.subject

report.service contains result.violation(rego.metadata.chain(), finding) if {
	not subject.observed
	declared := {known.number | some known in service.container_ports}
	declared != set()
	some i, port in input.spec.ports
	field := [name | some name in ["targetPort", "port"]; not port[name] in {0, null}][0]
	is_number(port[field])
	not port[field] in declared

	finding := {
		"path": ["spec", "ports", i, field],
		"key": port[field],
		"message": sprintf("the Service sends to port %d, which %s does not declare", [port[field], _workload]),
		"fix": sprintf("check that it listens there; it declares %s", [_list(declared)]),
		"related": [reference.related(service.workloads[0])],
	}
}

_workload := reference.label(service.workloads[0])

_list(ports) := words.some_of([sprintf("%v", [port]) | some port in ports])
