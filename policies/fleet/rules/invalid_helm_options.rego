# METADATA
# title: Chart is named in a way that Fleet refuses
# description: >-
#   A HelmOp takes a repo and a chart, an oci:// repo alone, or the URL of a .tgz chart alone. Its version must be a
#   semantic version or a range of them.
# custom:
#   severity: error
#   kinds: [HelmOp]
package statute.fleet.rules["invalid-helm-options"]

import data.statute.fleet.model.acceptance
import data.statute.lib.result

report.source contains result.violation(rego.metadata.chain(), acceptance.finding("invalid-helm-options"))
