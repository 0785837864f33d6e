# METADATA
# title: Object is being deleted
# description: It stays until its grace period is over and its finalizers are removed.
# custom:
#   severity: info
#   kinds: [any observed object]
#   live: true
package statute.readiness.rules.terminating

import data.statute.lib.result
import data.statute.readiness.model.outcome

report.state contains result.violation(rego.metadata.chain(), outcome.finding(fix)) if {
	outcome.verdict.state == "Terminating"

	fix := "wait; if it lasts, check the controllers that own its metadata.finalizers"
}
