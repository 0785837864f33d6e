# METADATA
# title: Object is not ready yet
# description: Its controller has not brought it to the state that its spec asks for.
# custom:
#   severity: warning
#   kinds: [any observed object]
#   live: true
package statute.readiness.rules["in-progress"]

import data.statute.lib.result
import data.statute.readiness.model.outcome

report.state contains result.violation(rego.metadata.chain(), outcome.finding(fix)) if {
	outcome.verdict.state == "InProgress"

	fix := sprintf("wait; if it lasts, %s shows its events", [outcome.describe_command])
}
