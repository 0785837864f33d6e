package statute.fleet.rules["unknown-key_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/unknown-key"

_bundle := [make.from_folder([], {})]

_with(path) := make.planned({"unknown_keys": [{"path": path, "known": ["helm", "valuesFiles"]}]})

test_slip if {
	[found] := harness.fires(_rule, _bundle, _with(["helm", "valueFiles"]))
	[found.severity, found.path, found.fix] == ["error", "helm.valueFiles", "did you mean valuesFiles?"]
}

test_misplaced if {
	[found] := harness.fires(_rule, _bundle, _with(["values"]))
	[found.severity, found.fix] == ["warning", "move it under helm"]
}

test_anchors if harness.quiet(_rule, _bundle, _with(["x-common"]))

test_no_plan if harness.quiet(_rule, _bundle, {})
