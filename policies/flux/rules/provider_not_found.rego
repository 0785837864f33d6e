# METADATA
# title: Provider does not exist
# description: The Alert sends nothing. Its Provider must be in its own namespace.
# custom:
#   severity: error
#   kinds: [Alert]
#   curable: true
package statute.flux.rules["provider-not-found"]

import data.statute.flux.model.dangling
import data.statute.lib.result

report.check contains result.violation(rego.metadata.chain(), finding) if {
	some finding in dangling.findings.provider
}
