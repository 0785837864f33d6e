# METADATA
# title: Source does not exist
# description: Flux has nothing to work from. A reference without a namespace is looked up in the object's own.
# custom:
#   severity: error
#   kinds: [Kustomization, HelmRelease, HelmChart, ImagePolicy, ImageUpdateAutomation, ArtifactGenerator]
#   curable: true
package statute.flux.rules["source-not-found"]

import data.statute.flux.model.dangling
import data.statute.lib.result

report.check contains result.violation(rego.metadata.chain(), finding) if {
	some finding in dangling.findings.source
}
