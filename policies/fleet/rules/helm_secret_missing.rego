# METADATA
# title: Helm Secret does not exist
# description: Fleet refuses the object until the Secret exists. It is a warning if it may only be left out.
# custom:
#   severity: error
#   kinds: [GitRepo, HelmOp]
#   curable: true
package statute.fleet.rules["helm-secret-missing"]

import data.statute.fleet.model.acceptance
import data.statute.lib.result

report.source contains result.violation(rego.metadata.chain(), acceptance.finding("helm-secret-missing"))
