# METADATA
# title: Over a scale limit
# description: >-
#   This object takes a total past what Google modernizes. One run sees one cluster, so a fleet's totals
#   are lower bounds.
# custom:
#   severity: error
#   kinds: [Pod, Deployment, StatefulSet, DaemonSet, ReplicaSet, Service, Sidecar, EnvoyFilter]
package statute.mesh.rules["scale-limit"]

import data.statute.lib.result
import data.statute.mesh.support.limits

report.excess contains result.violation(rego.metadata.chain(), finding) if {
	some excess in data.facts["mesh.excess"][data.subject.id]
	total := limits.totals[excess.total]

	finding := {
		"path": total.path,
		"key": excess.total,
		"message": sprintf(
			"the limit is %v %s, and this %s makes it %d",
			[total.limit, total.of, input.kind, excess.reached],
		),
		"fix": sprintf("lower the total by %v, or defer the fleet", [excess.sum - total.limit]),
	}
}
