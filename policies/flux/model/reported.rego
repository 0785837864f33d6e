# METADATA
# description: What Flux has said of the subject, if it was read from a cluster.
package statute.flux.model.reported

import data.statute.flux.model.delivery
import data.statute.lib.value

observed if {
	id := data.subject.id
	data.facts.observed[id]
}

ready := [condition | some condition in value.list(input.status, "conditions"); condition.type == "Ready"][0]

# METADATA
# description: |
#   Whether what the cluster shows makes a finding moot. An export is seldom
#   whole, so that an object is not in it says nothing against a running one.
# scope: document
outweighs(finding) if {
	observed
	finding.unverified
}

outweighs(_) if {
	ready.status == "True"
	not _is_stale
}

outweighs(_) if {
	observed
	delivery.suspended
}

_is_stale if input.status.observedGeneration != input.metadata.generation
