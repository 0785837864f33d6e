# METADATA
# title: Dependency does not exist
# description: |
#   Flux waits for ever. A Kustomization can depend only on Kustomizations, and a HelmRelease on
#   HelmReleases.
# custom:
#   severity: error
#   kinds: [Kustomization, HelmRelease]
#   curable: true
package statute.flux.rules["dependency-not-found"]

import data.statute.flux.model.dangling
import data.statute.lib.result

report.check contains result.violation(rego.metadata.chain(), finding) if {
	some finding in dangling.findings.dependency
}
