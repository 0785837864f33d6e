# METADATA
# title: Controller reports a failure that no rule explains
# description: >-
#   A current reported condition is unhealthy for a reason that Statute does not model. The message is the
#   controller's.
# custom:
#   severity: error
#   kinds: [any kind of this pack]
#   live: true
package statute.gateway.rules["reported-failure"]

import data.statute.gateway.model.condition
import data.statute.gateway.stage.observed
import data.statute.lib.result

report.observed contains result.violation(rego.metadata.chain(), finding) if {
	some failure in observed.failures

	lead := sprintf("the controller reports %s for %s", [condition.brief(failure.written), failure.place])
	finding := {
		"path": failure.written.path,
		"key": failure.key,
		"message": concat("", [lead, condition.quoted(failure.written)]),
		"fix": "follow the controller's message; Statute finds no cause for it in the input",
	}
}
