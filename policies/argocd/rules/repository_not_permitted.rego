# METADATA
# title: Project does not permit the repository
# description: Argo CD does not sync the Application. In `sourceRepos`, a single star does not match a slash.
# custom:
#   severity: error
#   kinds: [Application]
#   curable: true
package statute.argocd.rules["repository-not-permitted"]

import data.statute.argocd.model.project
import data.statute.lib.result

report.application contains result.violation(rego.metadata.chain(), finding) if {
	some finding in project.forbidden_repositories
}
