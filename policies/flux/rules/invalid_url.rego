# METADATA
# title: Source cannot be fetched from its URL
# description: |
#   The API server accepts the source, and then nothing can use it. A HelmRepository's `type` must
#   agree with the scheme of its URL, and an OCIRepository takes its tag from `ref`.
# custom:
#   severity: error
#   kinds: [HelmRepository, OCIRepository]
package statute.flux.rules["invalid-url"]

import data.statute.flux.model.delivery
import data.statute.flux.model.url
import data.statute.lib.result

report.source contains result.violation(rego.metadata.chain(), delivery.by_effect(finding)) if {
	finding := object.union(url.problem(input), {"path": ["spec", "url"]})
}
