# METADATA
# title: Project does not exist
# description: Argo CD does not sync the Application. An AppProject must be in Argo CD's own namespace.
# custom:
#   severity: error
#   kinds: [Application]
#   curable: true
package statute.argocd.rules["project-not-found"]

import data.statute.argocd.model.project
import data.statute.lib.result

report.application contains result.violation(rego.metadata.chain(), finding) if {
	some finding in project.absent
}
