# METADATA
# description: The Pod that the subject is, or that it makes.
package statute.workload.model.pod

import data.statute.core.workloads
import data.statute.lib.value

template_path := workloads.template_paths[data.subject.kind]

template := object.get(input, template_path, {})

spec := template.spec if is_object(template.spec)

# METADATA
# description: The path in the subject of some steps below the Pod's spec.
at(steps) := array.flatten([template_path, "spec", steps])

containers := containers_of(spec)

# METADATA
# description: |
#   Each container with its `fields`, its `name`, and its `path` below the spec.
#   One that is `lasting` runs for as long as the Pod: it is a main container or a sidecar.
containers_of(pod_spec) := [container |
	some list in ["initContainers", "containers"]
	some i, fields in value.list(pod_spec, list)
	is_object(fields)
	container := {
		"fields": fields,
		"name": value.text(fields, "name"),
		"path": [list, i],
		"lasting": true in {list == "containers", value.text(fields, "restartPolicy") == "Always"},
	}
]

# METADATA
# description: Whether a port is given by a name that the API server accepts.
is_port_name(port) := regex.match(`^[-0-9]*[a-z][-a-z0-9]*$`, port)

# METADATA
# description: A finding, which is only a warning while the workload is set to make no Pods.
graded(finding) := object.union(finding, {"severity": "warning"}) if {
	_is_idle
} else := finding

_is_idle if input.spec.replicas == 0

_is_idle if input.spec.suspend == true
