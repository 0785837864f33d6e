# METADATA
# title: Container must not run as root, but its user is 0
# description: |
#   The kubelet refuses to start it, with CreateContainerConfigError.
# custom:
#   severity: error
#   kinds: [workloads]
package statute.workload.rules["runs-as-root"]

import data.statute.lib.result
import data.statute.workload.model.pod

report.pod contains result.violation(rego.metadata.chain(), pod.graded(finding)) if {
	some container in pod.containers
	_setting(container, "runAsNonRoot").value == true
	user := _setting(container, "runAsUser")
	user.value == 0

	finding := {
		"path": user.path,
		"key": container.name,
		"message": sprintf(
			"runAsUser is 0 although runAsNonRoot is true, so container %s stops at CreateContainerConfigError",
			[container.name],
		),
		"fix": "run as another user, or set runAsNonRoot: false for this container",
	}
}

# A container's own setting replaces the Pod's.
_setting(container, field) := {"value": own, "path": path} if {
	own := container.fields.securityContext[field]
	own != null
	path := pod.at(array.concat(container.path, ["securityContext", field]))
} else := {"value": pod.spec.securityContext[field], "path": pod.at(["securityContext", field])}
