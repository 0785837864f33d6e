# METADATA
# title: Health check names no object
# description: The Kustomization is applied but never becomes Ready, so all that depends on it waits.
# custom:
#   severity: error
#   kinds: [Kustomization]
#   curable: true
package statute.flux.rules["health-check-not-found"]

import data.statute.flux.model.dangling
import data.statute.lib.result

report.check contains result.violation(rego.metadata.chain(), finding) if {
	some finding in dangling.findings.health
}
