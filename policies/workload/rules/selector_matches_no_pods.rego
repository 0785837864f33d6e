# METADATA
# title: Service selects no Pod
# description: |
#   The Service has no endpoints. It is an error if the input shows the workload that was meant, and is
#   not reported if the input has no workload of that namespace. Where `gateway/selector-matches-no-
#   pods` reports the Service, this does not.
# custom:
#   severity: error
#   kinds: [Service]
#   curable: true
package statute.workload.rules["selector-matches-no-pods"]

import data.statute.lib.result
import data.statute.workload.model.selection
import data.statute.workload.model.service
import data.statute.workload.model.subject

report.service contains result.violation(rego.metadata.chain(), finding) if {
	service.workloads == []
	evidence := selection.unmatched(service.selector, ["spec", "selector"])

	message := sprintf(
		"no Pod or pod template in namespace %s has the labels %s, so the Service has no endpoints",
		[data.subject.namespace, selection.text(service.selector)],
	)
	finding := object.union(evidence, {"message": message, "severity": _severity})
}

default _severity := "error"

# A cluster has Services whose Pods come and go.
_severity := "warning" if subject.observed
