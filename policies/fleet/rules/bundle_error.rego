# METADATA
# title: Bundle reports an error
# description: Fleet could not template, target or admit the Bundle, and deploys nothing new from it.
# custom:
#   severity: error
#   kinds: [Bundle]
#   live: true
package statute.fleet.rules["bundle-error"]

import data.statute.fleet.model.bundle
import data.statute.fleet.model.observed
import data.statute.lib.result
import data.statute.lib.words

report.bundle contains result.violation(rego.metadata.chain(), finding) if {
	bundle.error

	finding := {
		"path": observed.path("Ready"),
		"message": words.quoting("Fleet cannot deploy this Bundle", bundle.error.message),
		"fix": "correct the template, selector or service account that it names, or add the label that a cluster lacks",
	}
}
