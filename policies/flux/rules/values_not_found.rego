# METADATA
# title: Values do not exist
# description: The release fails unless each `valuesFrom` entry is optional, or names an object that has its key.
# custom:
#   severity: error
#   kinds: [HelmRelease]
#   curable: true
package statute.flux.rules["values-not-found"]

import data.statute.flux.model.dangling
import data.statute.lib.result

report.check contains result.violation(rego.metadata.chain(), finding) if {
	some finding in dangling.findings.values
}
