# METADATA
# title: Project does not permit the destination
# description: Argo CD does not sync the Application. The namespace of each of its objects must be permitted too.
# custom:
#   severity: error
#   kinds: [Application]
#   curable: true
package statute.argocd.rules["destination-not-permitted"]

import data.statute.argocd.model.project
import data.statute.lib.result

report.application contains result.violation(rego.metadata.chain(), finding) if {
	some finding in project.forbidden_destinations
}
