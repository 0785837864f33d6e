# METADATA
# title: Object has failed
# description: Its status reports a failure that waiting is unlikely to mend.
# custom:
#   severity: error
#   kinds: [any observed object]
#   live: true
package statute.readiness.rules.failed

import data.statute.lib.result
import data.statute.readiness.model.outcome

report.state contains result.violation(rego.metadata.chain(), outcome.finding(fix)) if {
	outcome.verdict.state == "Failed"

	fix := sprintf("run %s, and mend what its events and conditions name", [outcome.describe_command])
}
