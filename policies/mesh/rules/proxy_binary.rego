# METADATA
# title: Program that the proxy's image lacks
# description: The proxy's image becomes distroless, so a probe or hook that runs a shell or curl in it will fail.
# custom:
#   severity: error
#   kinds: [Pod, Deployment, StatefulSet, DaemonSet, ReplicaSet, Job, CronJob]
package statute.mesh.rules["proxy-binary"]

import data.statute.lib.result
import data.statute.mesh.model.pod

report.workload contains result.violation(rego.metadata.chain(), finding) if {
	some [prefix, container] in pod.istio_containers
	some [handler, command] in _commands(container)
	program := _program(command)
	not regex.match(`(^|/)pilot-agent$`, program)

	finding := {
		"path": array.flatten([prefix, handler, "exec", "command"]),
		"key": program,
		"message": sprintf("%s runs %s, which the distroless proxy image does not have", [container.name, program]),
		"fix": "the image has no shell: use holdApplicationUntilProxyStarts or terminationDrainDuration",
	}
}

_commands(container) := array.concat(
	[[[name], probe.exec.command] | some name, probe in object.filter(container, _probes)],
	[[["lifecycle", name], hook.exec.command] | some name, hook in container.lifecycle],
)

_probes := ["livenessProbe", "readinessProbe", "startupProbe"]

_program(command) := command if {
	is_string(command)
} else := sprintf("%v", [command[0]])
