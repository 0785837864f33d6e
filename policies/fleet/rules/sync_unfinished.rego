# METADATA
# title: Newest version has not been read
# description: Clusters keep the last version until Fleet has made Bundles of the new one. An error if its Job failed.
# custom:
#   severity: warning
#   kinds: [GitRepo, HelmOp]
#   live: true
package statute.fleet.rules["sync-unfinished"]

import data.statute.fleet.model.acceptance
import data.statute.fleet.model.source
import data.statute.fleet.model.sync
import data.statute.lib.result

report.source contains result.violation(rego.metadata.chain(), finding) if {
	found := sync.unfinished
	not source.stalled
	not source.failed_poll
	not acceptance.is_refused

	finding := {
		"path": found.path,
		"severity": {true: "error", false: "warning"}[found.failed],
		"message": found.message,
		"fix": sprintf("if it lasts, find the Job with `kubectl get jobs -n %s` and read its log", [data.subject.namespace]),
	}
}
