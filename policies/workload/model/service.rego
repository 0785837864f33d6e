# METADATA
# description: The Pods behind the Service that is the subject, and their ports.
package statute.workload.model.service

import data.statute.core.pods
import data.statute.core.reference
import data.statute.lib.value
import data.statute.workload.model.pod
import data.statute.workload.model.selection

selector := input.spec.selector if {
	is_object(input.spec.selector)
	not input.spec.type == "ExternalName"
}

workloads := selection.selected(selector)

# METADATA
# description: The ports that the selected Pods declare, each with a `name`, `number` and `protocol`.
container_ports contains known if {
	some workload in workloads
	some container in pod.containers_of(pods.template(reference.resolve(workload)).spec)
	container.lasting
	some port in container.fields.ports
	known := {"name": value.text(port, "name"), "number": port.containerPort, "protocol": _protocol(port)}
}

# METADATA
# description: The indexes of the Service's ports whose targetPort is a name that no selected Pod has.
unresolved_ports contains i if {
	workloads != []
	some i, port in input.spec.ports
	pod.is_port_name(port.targetPort)
	not regex.match(_injected_ports, port.targetPort)
	not [port.targetPort, _protocol(port)] in {[known.name, known.protocol] | some known in container_ports}
}

# A mesh adds its proxy after the manifest is applied.
_injected_ports := `^(http-envoy-prom|linkerd-.*|dapr-.*)$`

_protocol(port) := port.protocol if {
	value.text(port, "protocol") != ""
} else := "TCP"
