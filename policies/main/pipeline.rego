# METADATA
# description: The engine's report, computed in pure Rego for hosts that have nothing but OPA.
package pipeline

import data.statute.input.suppression
import data.statute.lib.kube
import data.statute.lib.own
import data.statute.lib.value
import data.statute.lib.words

import data.pipeline.documents
import data.pipeline.rounds
import data.statute.lib.group

# METADATA
# description: |
#   The resources and violations of the input, which has `namespace`, `params` and
#   `documents`. In place of a source, each has its `file`.
report := verdicts if {
	params := input.params
	entries := documents.entries with data.params as params
	evaluations := rounds.evaluations with input as entries with data.params as params
	run := {"entries": entries, "evaluations": evaluations, "severities": value.map(params, "severities")}
	verdicts := _verdicts with input as run
}

_verdicts := {"resources": _resources, "violations": _violations}

# Evaluations by the id of their resource; those that stand for none are under "".
_by_resource := group.by_key([[_resource_id(evaluation), evaluation] | some evaluation in input.evaluations])

_resource_id(evaluation) := evaluation.entry.subject.id if {
	_is_object(evaluation.entry)
} else := concat(":", [evaluation.results.resource.kind, evaluation.results.resource.name]) if {
	evaluation.results.resource
} else := ""

_is_object(entry) if contains(entry.subject.kind, "/")

_resources := [object.union_n([_ref(last), results, _place(last, {})]) |
	some id, evaluations in _by_resource
	id != ""
	last := evaluations[count(evaluations) - 1]
	not _is_inventory(last)
	results := object.union(
		rounds.latest([evaluation.results | some evaluation in evaluations], ["status", "readiness"]),
		rounds.latest(_showing(evaluations), ["glance"]),
	)
]

_superseded(evaluations) := {pack | some evaluation in evaluations; some pack in evaluation.results.supersedes}

# A pack that accounts for the resource shows it too, whichever ran first.
_showing(evaluations) := array.concat(
	array.reverse([evaluation.results | some evaluation in evaluations]),
	[evaluation.results | some evaluation in evaluations; not evaluation.stage.pack in _superseded(evaluations)],
)

_violations contains _regraded(violation) if {
	some id, evaluations in _by_resource
	superseded := {pack | id != ""; some pack in _superseded(evaluations)}
	found := {_violation(evaluation, finding) |
		some evaluation in evaluations
		some finding in (evaluation.results.findings | _failures(evaluation.stage, evaluation.results))
		not evaluation.stage.pack in superseded
		not _is_inventory(evaluation)
	}

	some violation in _unsuppressed(evaluations[0], found)
	not input.severities[violation.rule] == "ignore"
}

_unsuppressed(evaluation, found) := kept | about_annotation if {
	annotation := evaluation.entry.object.metadata.annotations["statute/ignore"]
	is_string(annotation)
	_is_object(evaluation.entry)
	not _is_inventory(evaluation)

	listed := sort(found)
	question := {"annotation": annotation, "violations": listed}
	[excused, findings] := [suppression.excused, suppression.violations] with input as question
	kept := {violation | some i, violation in listed; not i in excused}
	about_annotation := {_violation(evaluation, finding) | some finding in findings}
} else := found

_regraded(violation) := object.union(violation, {"severity": severity}) if {
	severity := input.severities[violation.rule]
} else := violation

_is_inventory(evaluation) if _origin(evaluation, {}).subject.inventory

_failures(stage, results) := {failure |
	must := stage.must
	not results[must]

	failure := {
		"rule": "input/not-judged",
		"severity": "error",
		"key": concat(".", [stage.pack, stage.name]),
		"message": sprintf("stage %s.%s could not evaluate this: it gave no %s", [stage.pack, stage.name, must]),
		"fix": "look for a field of the wrong type; if there is none, report it to the pack's authors",
	}
}

_violation(evaluation, finding) := object.union_n([
	object.filter(finding, ["severity", "message", "fix", "key", "related", "unverified"]),
	{"rule": own.as_written(finding.rule)},
	{"path": words.path(value.list(finding, "path"))},
	{"resource": ref | ref := _ref(evaluation)},
	_place(evaluation, finding),
])

_ref(evaluation) := {key: text | some key, text in fields; text != ""} if {
	_is_object(evaluation.entry)

	obj := evaluation.entry.object
	fields := {
		"apiVersion": obj.apiVersion,
		"kind": obj.kind,
		"namespace": evaluation.entry.subject.namespace,
		"name": kube.as_written(evaluation.entry.subject.name),
	}
} else := object.filter(evaluation.results.resource, ["kind", "name"])

_origin(evaluation, finding) := input.entries[finding.origin] if {
	input.entries[finding.origin]
} else := input.entries[evaluation.results.resource.origin] if {
	input.entries[evaluation.results.resource.origin]
} else := evaluation.entry

_place(evaluation, finding) := object.filter(_origin(evaluation, finding), ["file"])
