# METADATA
# title: Project does not permit the kind
# description: The sync fails. A project permits no cluster-scoped kind unless it lists it.
# custom:
#   severity: error
#   kinds: [Application]
#   curable: true
package statute.argocd.rules["kind-not-permitted"]

import data.statute.argocd.model.project
import data.statute.lib.result

report.application contains result.violation(rego.metadata.chain(), finding) if {
	some finding in project.forbidden_kinds
}
