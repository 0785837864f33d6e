# METADATA
# title: Status cannot be read
# description: A field that readiness depends on has the wrong type or an unknown value.
# custom:
#   severity: warning
#   kinds: [any observed object]
#   live: true
package statute.readiness.rules.unknown

import data.statute.lib.result
import data.statute.readiness.model.outcome

report.state contains result.violation(rego.metadata.chain(), outcome.finding(fix)) if {
	outcome.verdict.state == "Unknown"

	fix := "export the object again; if the field is the same, tell the authors of its controller"
}
