package statute.fleet.rules["option-ignored_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/option-ignored"

_bundle := [make.from_folder([], {})]

test_values_files_without_a_chart if {
	options := make.planned({"unused": [{"path": ["helm", "valuesFiles"], "option": "valuesFiles"}]})
	[found] := harness.fires(_rule, _bundle, options)
	contains(found.fix, "helm.chart")
}

test_all_used if harness.quiet(_rule, _bundle, make.planned({}))
