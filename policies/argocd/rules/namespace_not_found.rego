# METADATA
# title: Nothing creates the namespace
# description: The sync fails unless the namespace is there. Argo CD creates it only with `CreateNamespace=true`.
# custom:
#   severity: error
#   kinds: [Application]
#   curable: true
package statute.argocd.rules["namespace-not-found"]

import data.statute.argocd.model.namespaces
import data.statute.lib.result

report.application contains result.violation(rego.metadata.chain(), finding) if {
	some finding in namespaces.absent
}
