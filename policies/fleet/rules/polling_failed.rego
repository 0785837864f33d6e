# METADATA
# title: Source cannot be polled
# description: Fleet could not look up the newest commit or chart version, so updates do not arrive.
# custom:
#   severity: error
#   kinds: [GitRepo, HelmOp]
#   live: true
package statute.fleet.rules["polling-failed"]

import data.statute.fleet.model.observed
import data.statute.fleet.model.source
import data.statute.lib.result
import data.statute.lib.value
import data.statute.lib.words

report.source contains result.violation(rego.metadata.chain(), finding) if {
	condition := source.failed_poll

	finding := {
		"path": observed.path(condition.type),
		"message": words.quoting("Fleet cannot poll for updates", value.text(condition, "message")),
		"fix": "correct the address, branch or version, or renew the credentials in its Secret",
	}
}
