# METADATA
# description: The order in which Flux works through a Kustomization or HelmRelease, for `statute explain`.
package statute.flux.question.checklist

import data.statute.core.reference
import data.statute.flux.model.kinds
import data.statute.lib.value
import data.statute.lib.words

answer := _steps if input.kind in {kinds.kustomization, kinds.release}

_steps := [
	_step("Its source exists", {input.id} | _sources, ["flux/source-not-found", "flux/invalid-url"]),
	_step("Its dependencies exist and form no cycle", {input.id}, ["flux/dependency-not-found", "flux/dependency-cycle"]),
	object.union(
		_step("All that it depends on becomes Ready", _upstream("dependency"), _failures),
		_unverified("dependency"),
	),
	object.union(_step("Its path exists", {input.id}, ["flux/path-not-found"]), _unless_followed),
	_step("Its values and variables are there", {input.id} | _objects, [
		"flux/values-not-found", "flux/variables-not-found", "flux/undefined-variable", "flux/unsubstituted-variable",
	]),
	object.union(_step("It builds", {input.id}, ["input/build-failed"]), _unless_rendered),
	object.union(
		_step("Its objects can be applied", {input.id}, [
			"flux/no-namespace", "flux/namespace-not-found", "flux/not-decrypted", "flux/two-owners",
		]),
		_unless_rendered,
	),
	object.union(
		{"title": "Its health checks pass", "checks": array.concat(
			_checks({input.id}, ["flux/health-check-not-found"]),
			_checks(_upstream("health"), _failures),
		)},
		_unverified("health"),
	),
	object.union(_step("The cluster reports it Ready", {input.id}, _reported), _unless_observed),
]

_reported := ["readiness/failed", "readiness/in-progress", "readiness/terminating", "readiness/unknown"]

_failures := array.concat(_reported, [
	"flux/dependency-cycle", "flux/dependency-not-found", "flux/health-check-not-found", "flux/namespace-not-found",
	"flux/no-namespace", "flux/not-decrypted", "flux/path-not-found", "flux/source-not-found", "flux/values-not-found",
	"flux/variables-not-found", "input/build-failed",
])

_step(title, ids, rules) := {"title": title, "checks": _checks(ids, rules)}

_checks(ids, rules) := [_check(id, rules) | some id in ids]

_check(id, rules) := {"on": id, "rules": rules}

_awaited(step) := {wait.id | some wait in data.facts["flux.checked"][input.id][0].waits; wait.step == step}

_waits_on[node.id] := node.waits if some node in data.facts["flux.nodes"].all

_upstream(step) := graph.reachable(_waits_on, _awaited(step)) - {input.id}

_unverified(step) := _unknown(sprintf("%s will not become Ready", [_labels(step, "failing")])) if {
	_labels(step, "failing") != ""
} else := _unknown(sprintf("the input cannot show that %s will", [_labels(step, "unknown")])) if {
	_labels(step, "unknown") != ""
} else := {}

_labels(step, state) := words.some_of([reference.label(reference.from_id(id)) |
	some id in _awaited(step)
	data.facts["flux.states"][id][0].state == state
])

default _outcome := {"state": "elsewhere"}

_outcome := found if {
	id := input.id
	found := data.facts["source.deliveries"][id][0]
}

_sources contains id if some id in data.facts["flux.invalid_sources"][input.id]

_objects contains id if some id in value.list(_outcome, "objects")

default _unless_followed := {}

_unless_followed := _unknown("its source is not at hand") if {
	_outcome.state in {"elsewhere", "unrendered"}
}

_unless_rendered := {} if {
	_outcome.state == "rendered"
} else := _unknown(object.get(_outcome, "error", "it was not rendered"))

_unless_observed := {} if {
	id := input.id
	data.facts.observed[id]
} else := _unknown("it was not read from a cluster")

_unknown(note) := {"unknown": true, "note": note}
