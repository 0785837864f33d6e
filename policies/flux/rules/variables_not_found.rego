# METADATA
# title: Variables do not exist
# description: The build fails unless each `substituteFrom` entry is optional, or names an object in its namespace.
# custom:
#   severity: error
#   kinds: [Kustomization]
#   curable: true
package statute.flux.rules["variables-not-found"]

import data.statute.flux.model.dangling
import data.statute.lib.result

report.check contains result.violation(rego.metadata.chain(), finding) if {
	some finding in dangling.findings.variables
}
