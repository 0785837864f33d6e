# METADATA
# title: Controller has not reported on the object
# description: >-
#   A parent or listener that should have a reported entry has none, or only Unknown/Pending.
# custom:
#   severity: warning
#   kinds: [any kind of this pack]
#   live: true
package statute.gateway.rules["not-reconciled"]

import data.statute.gateway.stage.observed
import data.statute.lib.result
import data.statute.lib.words

report.observed contains result.violation(rego.metadata.chain(), finding) if {
	observed.awaited != []
	finding := {
		"path": ["status"],
		"message": sprintf("no controller has reported on %s", [words.some_of(observed.awaited)]),
		"fix": "see whether the controller that the GatewayClass names is running and watches this namespace",
	}
}
