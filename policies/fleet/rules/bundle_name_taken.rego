# METADATA
# title: Another Bundle has the HelmOp's name
# description: A HelmOp's Bundle takes its name, and Fleet does not overwrite one that came from elsewhere.
# custom:
#   severity: error
#   kinds: [HelmOp]
#   curable: true
package statute.fleet.rules["bundle-name-taken"]

import data.statute.fleet.model.acceptance
import data.statute.lib.result

report.source contains result.violation(rego.metadata.chain(), acceptance.finding("bundle-name-taken"))
