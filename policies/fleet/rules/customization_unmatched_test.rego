package statute.fleet.rules["customization-unmatched_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/customization-unmatched"

_with(customization) := [make.group("stores", {}), make.from_folder([customization], {})]

test_no_criteria if harness.fires(_rule, _with({"name": "prod"}), make.customized)

test_mistyped_group if {
	[found] := harness.fires(_rule, _with({"clusterGroup": "stroes"}), make.customized)
	found.path == "targetCustomizations[0].clusterGroup"
}

test_group_of_another_workspace if harness.quiet(_rule, _with({"clusterGroup": "depots"}), make.customized)
