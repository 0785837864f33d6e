# METADATA
# title: Dependencies form a cycle
# description: |
#   None of them ever becomes Ready. `wait` and `healthChecks` count too, so a Kustomization
#   cannot depend on the one that applies it and waits for it. A cycle is reported once.
# custom:
#   severity: error
#   kinds: [Kustomization, HelmRelease]
package statute.flux.rules["dependency-cycle"]

import data.statute.core.reference
import data.statute.flux.model.prediction
import data.statute.lib.result
import data.statute.lib.words

report.ready contains result.violation(rego.metadata.chain(), finding) if {
	data.subject.id == min(_shown)

	others := {id | some id in prediction.cycle} - {data.subject.id}
	[_, path] := min({[wait.step, wait.path] | some wait in prediction.waits; wait.id in prediction.cycle})
	finding := {
		"path": path,
		"related": [reference.from_id(id) | some id in others],
		"message": _message([prediction.label(id) | some id in others]),
		"fix": _fix,
	}
}

# The members that can carry the finding. Those that close the cycle with a dependsOn go first.
_shown := _with_a_dependency if {
	_with_a_dependency != set()
} else := {id | some id in prediction.cycle; data.facts["flux.states"][id][0].shown}

_with_a_dependency contains id if {
	some id in prediction.cycle
	data.facts["flux.states"][id][0].shown
	"dependency" in _steps_within(id)
}

_steps_within(id) := {wait.step | some wait in data.facts["flux.checked"][id][0].waits; wait.id in prediction.cycle}

_message([]) := "it depends on itself"

_message(others) := sprintf("it and %s wait for each other", [words.some_of(others)]) if others != []

default _fix := "remove one of the dependencies"

_fix := sprintf("remove this dependency, or the `wait` or health check of %s", [prediction.label(id)]) if {
	id := min({member | some member in prediction.cycle; "health" in _steps_within(member)})
}
