package statute.fleet.rules["invalid-template_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/invalid-template"

_bundle := [make.from_folder([], {})]

_fault := {"path": ["helm", "values", "home"], "cluster": "fleet-local/a", "error": "function \"HOME\" not defined"}

test_once_for_all_clusters if {
	faults := [_fault, object.union(_fault, {"cluster": "fleet-local/b"})]
	[found] := harness.fires(_rule, _bundle, make.planned({"template_faults": faults}))
	contains(found.message, "HOME")
}

test_a_missing_label_has_its_own_rule if {
	harness.quiet(_rule, _bundle, make.planned({"template_faults": [object.union(_fault, {"lacks": ".ClusterLabels.a"})]}))
}

test_no_plan if harness.quiet(_rule, _bundle, {})
