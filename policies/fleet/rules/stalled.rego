# METADATA
# title: Fleet has stalled on this source
# description: The job that turns it into Bundles failed, so clusters keep the last good version.
# custom:
#   severity: error
#   kinds: [GitRepo, HelmOp]
#   live: true
package statute.fleet.rules.stalled

import data.statute.fleet.model.observed
import data.statute.fleet.model.source
import data.statute.lib.result
import data.statute.lib.value
import data.statute.lib.words

report.source contains result.violation(rego.metadata.chain(), finding) if {
	source.stalled
	not source.failed_poll

	finding := {
		"path": observed.path("Stalled"),
		"message": words.quoting("Fleet has stalled", value.text(source.stalled, "message")),
		"fix": sprintf("push a fix for what it names; `kubectl get jobs -n %s` finds the Job whose log has more", [
			data.subject.namespace,
		]),
	}
}
