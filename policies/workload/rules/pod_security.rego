# METADATA
# title: Pod breaks its namespace's Pod Security level
# description: |
#   The API server accepts the workload but refuses its Pods, and their controller reports FailedCreate.
#   The level and its version are those of the Namespace's `pod-security.kubernetes.io/enforce` labels.
# custom:
#   severity: error
#   kinds: [workloads]
package statute.workload.rules["pod-security"]

import data.statute.lib.result
import data.statute.workload.model.admission
import data.statute.workload.model.pod
import data.statute.workload.model.pod_security
import data.statute.workload.model.subject

report.pod contains result.violation(rego.metadata.chain(), pod.graded(finding)) if {
	faults := pod_security.faults
	path := min({fault.path | some fault in faults})

	reasons := concat(", ", {fault.reason | some fault in faults})
	finding := {
		"path": path,
		"message": sprintf(
			`the Pod violates PodSecurity "%s:%s" (%s), so %s`,
			[pod_security.level, pod_security.version, reasons, admission.refusal],
		),
		"fix": sprintf("%s; or lower the Namespace's level", [concat("; ", {fault.fix | some fault in faults})]),
		"related": [subject.global("/Namespace", data.subject.namespace)],
		"compared": [pod_security.enforced, [object.get(input, fault.path, null) | some fault in faults]],
	}
}
