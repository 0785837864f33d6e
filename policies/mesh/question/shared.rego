# METADATA
# description: A fleet spans environments, so each tells the others what its objects mean for its cluster.
package statute.mesh.question.shared

import data.statute.mesh.model.tie

answer := array.concat(_blockers, _restarts) if data.facts["mesh.fleet-names"].input

_blockers := [{"index": "mesh.broken-elsewhere", "key": tie.here, "value": id} | some id in tie.broken]

_restarts := [{"index": "mesh.restarts-elsewhere", "key": tie.here, "value": name} |
	some name in data.facts["mesh.restarts"][tie.here]
]
