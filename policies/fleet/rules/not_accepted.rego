# METADATA
# title: Fleet reports that it refused this
# description: Nothing in the input shows the cause, such as a chart version that does not exist.
# custom:
#   severity: error
#   kinds: [GitRepo, HelmOp]
#   live: true
package statute.fleet.rules["not-accepted"]

import data.statute.fleet.model.acceptance
import data.statute.fleet.model.observed
import data.statute.lib.result
import data.statute.lib.value
import data.statute.lib.words

report.source contains result.violation(rego.metadata.chain(), finding) if {
	condition := acceptance.standing

	finding := {
		"path": observed.path("Accepted"),
		"message": words.quoting("Fleet did not accept it", value.text(condition, "message")),
		"fix": "create what it names, or correct that field and apply it again",
	}
}
