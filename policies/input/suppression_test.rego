package statute.input.suppression_test

import data.harness
import data.statute.input.suppression

# Its label is a number, which is input/invalid-field.
_annotated(text) := [{
	"apiVersion": "v1",
	"kind": "ConfigMap",
	"metadata": {"name": "flags", "labels": {"tier": 1}, "annotations": {"statute/ignore": text}},
}]

test_a_reason_suppresses if {
	documents := _annotated("\n  input/invalid-field: quoted by the pipeline \r\n")
	harness.quiet("input/invalid-field", documents, {})
	harness.quiet("input/invalid-suppression", documents, {})
	harness.quiet("input/unused-suppression", documents, {})
}

test_no_reason_suppresses_nothing[text] if {
	some text in ["input/invalid-field", "input/invalid-field:", "input/invalid-field: ...", "true", " "]
	harness.fires("input/invalid-field", _annotated(text), {})

	some found in harness.fires("input/invalid-suppression", _annotated(text), {})
	found.path == `metadata.annotations["statute/ignore"]`
}

test_each_line_stands_alone if {
	documents := _annotated("input/invalid-field: quoted by the pipeline\ninput/unknown-kind: long gone")
	harness.quiet("input/invalid-field", documents, {})

	[found] := harness.fires("input/unused-suppression", documents, {})
	found.message == "input/unknown-kind is suppressed, but this object does not break it"
}

test_a_mistyped_rule_is_named if {
	documents := _annotated("input/invalid-feild: quoted by the pipeline")
	harness.fires("input/invalid-field", documents, {})

	some found in harness.fires("input/unused-suppression", documents, {})
	found.fix == "did you mean input/invalid-field?"
}

test_an_annotation_that_is_no_string_is_a_wrong_field[text] if {
	some text in [true, ["input/invalid-field: why"]]
	count(harness.fires("input/invalid-field", _annotated(text), {})) == 2
	harness.quiet("input/invalid-suppression", _annotated(text), {})
}

test_inventory_is_not_reported_on if {
	harness.quiet("input/unused-suppression", [], {"inventory": _annotated("input/unknown-kind: long gone")})
}

test_severities if {
	documents := _annotated(null)
	[found] := harness.fires("input/invalid-field", documents, {"severities": {"input/invalid-field": "info"}})
	found.severity == "info"

	harness.quiet("input/invalid-field", documents, {"severities": {"input/invalid-field": "ignore"}})
}

_two_faults(text) := [object.union(_annotated(text)[0], {"metadata": {"labels": {"zone": 2}}})]

test_a_field_excuses_only_itself if {
	[left] := harness.fires("input/invalid-field", _two_faults("input/invalid-field metadata.labels.tier: why"), {})
	left.path == "metadata.labels.zone"

	harness.quiet("input/invalid-field", _two_faults("input/invalid-field metadata.labels: why"), {})
}

test_a_field_without_a_violation_is_unused if {
	[found] := harness.fires("input/unused-suppression", _annotated("input/invalid-field metadata.label: why"), {})
	found.fix == "remove its line from the annotation, or name one of metadata.labels.tier"
}

_missing := {
	"rule": "gateway/backend-not-found",
	"path": "spec.rules[1].backendRefs[0].name",
	"key": "/Service/shop/search",
	"related": [{"kind": "Service", "namespace": "shop", "name": "search", "missing": true}],
}

test_what_a_line_may_name[target] if {
	some target, excused in {
		"Service shop/search": true, "Service search": true, "shop/search": true, "search": true,
		"/Service/shop/search": true, "spec.rules[1]": true, "spec.rules[].backendRefs[].name": true, "spec.rules": true,
		"Service shop/serach": false, "Secret shop/search": false, "spec.rules[0]": false, "spec.rule": false,
	}
	question := {"annotation": sprintf("gateway/backend-not-found %s: why", [target]), "violations": [_missing]}
	found := suppression.excused with input as question
	found == {0 | excused}
}
