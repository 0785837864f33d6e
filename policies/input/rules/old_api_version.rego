# METADATA
# title: API version is not served
# description: |
#   Kubernetes or Gateway API has removed this version of the kind, or the kind's CRD does not serve
#   it. It is an error if `--kube-version` or the CRD shows that the cluster would refuse the object.
#   A Gateway API object is evaluated as the current version.
# custom:
#   severity: warning
#   kinds: [any]
#   prechecked: true
package statute.input.rules["old-api-version"]

import data.statute.input.model.found
import data.statute.lib.result

report.faulty contains result.violation(rego.metadata.chain(), finding) if {
	some fault in found.faults
	fault.problem == "version"
	not _is_still_served(fault)

	finding := {"path": ["apiVersion"], "severity": _severity(fault), "message": _message(fault), "fix": _fix(fault)}
}

_cluster_minor := to_number(split(data.facts["schema.server"].this[0], ".")[1])

_is_still_served(fault) if _cluster_minor < fault.removed_in

_severity(fault) := "error" if {
	fault.own
} else := "error" if {
	_cluster_minor >= fault.removed_in
} else := "warning"

_message(fault) := sprintf("Kubernetes 1.%d removed %s at %s", [fault.removed_in, input.kind, input.apiVersion]) if {
	fault.removed_in
} else := sprintf("the CRD of %s does not serve %s", [input.kind, input.apiVersion]) if {
	fault.own
} else := sprintf("current Gateway API CRDs do not serve %s at %s", [input.kind, input.apiVersion])

_fix(fault) := sprintf("change apiVersion to %s", [fault.current]) if {
	fault.current != ""
} else := "remove the object, since no other version has the kind"
