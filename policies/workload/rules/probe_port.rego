# METADATA
# title: Probe names no port of its container
# description: |
#   The kubelet cannot run the probe. With a readiness or startup probe, the Pod is never ready. A
#   liveness probe is only skipped, which is a warning.
# custom:
#   severity: error
#   kinds: [workloads]
package statute.workload.rules["probe-port"]

import data.statute.lib.result
import data.statute.lib.words
import data.statute.workload.model.pod

report.pod contains result.violation(rego.metadata.chain(), pod.graded(finding)) if {
	some container in pod.containers
	some probe, outcome in _outcomes
	some action, handler in container.fields[probe]
	pod.is_port_name(handler.port)
	names := {port.name | some port in container.fields.ports; is_string(port.name)}
	not handler.port in names

	finding := {
		"path": pod.at(array.concat(container.path, [probe, action, "port"])),
		"key": container.name,
		"severity": outcome.severity,
		"message": sprintf("container %s has no port named %s, so %s", [container.name, handler.port, outcome.effect]),
		"fix": _fix(names),
		"compared": names,
	}
}

_outcomes := {
	"livenessProbe": {"severity": "warning", "effect": "its liveness probe never runs"},
	"readinessProbe": {"severity": "error", "effect": "its readiness probe cannot run and the Pod is never ready"},
	"startupProbe": {"severity": "error", "effect": "its startup probe cannot run and the Pod is never ready"},
}

_fix(names) := "name the port under ports, or give its number" if {
	count(names) == 0
} else := sprintf("use a port that it has: %s", [words.some_of(names)])
