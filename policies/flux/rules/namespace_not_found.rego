# METADATA
# title: Namespace does not exist
# description: |
#   Flux does not create the namespaces that it deploys to. Reported only if the input shows that
#   one is missing.
# custom:
#   severity: error
#   kinds: [Kustomization, HelmRelease]
#   curable: true
package statute.flux.rules["namespace-not-found"]

import data.statute.flux.model.namespaces
import data.statute.lib.result

report.check contains result.violation(rego.metadata.chain(), finding) if some finding in namespaces.absent
