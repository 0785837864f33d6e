# METADATA
# title: Reported status is out of date
# description: >-
#   A condition's observedGeneration is below metadata.generation: the controller has not caught up with the last
#   change.
# custom:
#   severity: warning
#   kinds: [any kind of this pack]
#   live: true
package statute.gateway.rules["stale-status"]

import data.statute.gateway.stage.observed
import data.statute.lib.result

report.observed contains result.violation(rego.metadata.chain(), finding) if {
	written := observed.stale
	finding := {
		"path": array.concat(written.path, ["observedGeneration"]),
		"message": sprintf("the reported status is of generation %v, but the object is at %v", [
			written.observedGeneration,
			input.metadata.generation,
		]),
		"fix": "wait a moment; if it stays, see whether the controller is running, and read its logs",
	}
}
