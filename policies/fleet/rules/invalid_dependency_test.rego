package statute.fleet.rules["invalid-dependency_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/invalid-dependency"

_on(dependency) := [make.from_folder([], {"dependsOn": [dependency]})]

test_empty if harness.fires(_rule, _on({}), make.planned({}))

test_unknown_state if {
	[found] := harness.fires(_rule, _on({"name": "db", "acceptedStates": ["Ready", "Running"]}), make.planned({}))
	found.path == "dependsOn[0].acceptedStates[1]"
}

test_valid if harness.quiet(_rule, _on({"name": "db", "acceptedStates": ["Modified"]}), make.planned({}))
