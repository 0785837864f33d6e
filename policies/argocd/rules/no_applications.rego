# METADATA
# title: Git generator matches nothing
# description: The ApplicationSet gives no Application, and Argo CD deletes those that it gave before.
# custom:
#   severity: warning
#   kinds: [ApplicationSet]
package statute.argocd.rules["no-applications"]

import data.statute.argocd.model.delivery
import data.statute.lib.result

report.generator contains result.violation(rego.metadata.chain(), finding) if {
	delivery.outcome.state == "rendered"
	delivery.objects == []

	path := min({path | walk(input.spec.generators, [path, _]); path[count(path) - 1] == "git"})
	finding := {
		"path": array.concat(["spec", "generators"], path),
		"message": "the generators give no Application",
		"fix": "check the paths, which count from the top of the repository, and any selector",
	}
}
