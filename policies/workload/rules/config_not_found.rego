# METADATA
# title: ConfigMap or Secret does not exist
# description: |
#   A container that reads it into its environment stops at CreateContainerConfigError, and a volume of
#   it gives FailedMount. A reference with `optional: true` is fine.
# custom:
#   severity: error
#   kinds: [workloads]
#   curable: true
package statute.workload.rules["config-not-found"]

import data.statute.lib.result
import data.statute.workload.model.config
import data.statute.workload.model.dependency
import data.statute.workload.model.pod

report.pod contains result.violation(rego.metadata.chain(), pod.graded(finding)) if {
	some finding in dependency.findings(config.references)
}
