# METADATA
# title: Autoscaler's target does not exist
# description: |
#   The autoscaler does nothing, and the workload keeps the replicas that it has.
# custom:
#   severity: error
#   kinds: [HorizontalPodAutoscaler, VerticalPodAutoscaler, ScaledObject]
#   curable: true
package statute.workload.rules["scale-target-not-found"]

import data.statute.lib.result
import data.statute.workload.model.autoscaler
import data.statute.workload.model.dependency

report.autoscaler contains result.violation(rego.metadata.chain(), finding) if {
	some finding in dependency.findings(autoscaler.targets)
}
