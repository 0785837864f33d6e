# METADATA
# title: Two Ingresses have one host and path
# description: |
#   The controller serves only one of them, usually the older, and ingress-nginx refuses the second.
#   Ingresses of different classes, and canaries, do not conflict.
# custom:
#   severity: warning
#   kinds: [Ingress]
#   curable: true
package statute.workload.rules["ingress-conflict"]

import data.statute.core.reference
import data.statute.lib.result
import data.statute.workload.model.ingress

report.ingress contains result.violation(rego.metadata.chain(), finding) if {
	some claim in ingress.claims
	[_, first] := data.facts["workload.urls"][claim.key][0]
	first != data.subject.id

	other := reference.from_id(first)
	finding := {
		"path": claim.path,
		"key": claim.url,
		"message": sprintf("%s has %s too, so one of the two gets no requests", [reference.label(other), claim.url]),
		"fix": "change the host or the path, or remove one of them",
		"related": [other],
	}
}
