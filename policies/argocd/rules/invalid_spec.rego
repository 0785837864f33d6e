# METADATA
# title: Application is not valid
# description: |
#   Argo CD does not sync an Application that lacks a source or a cluster, or whose settings
#   contradict each other.
# custom:
#   severity: error
#   kinds: [Application]
package statute.argocd.rules["invalid-spec"]

import data.statute.argocd.model.spec
import data.statute.lib.result

report.application contains result.violation(rego.metadata.chain(), finding) if {
	some finding in spec.problems
}
