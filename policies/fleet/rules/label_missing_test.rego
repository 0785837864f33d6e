package statute.fleet.rules["label-missing_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/label-missing"

_bundle := [make.from_folder([], {})]

_blank := {"path": ["helm", "values", "region"], "cluster": "fleet-local/a", "lacks": ".ClusterLabels.region"}

_failure := object.union(_blank, {"error": "no entry"})

test_names_each_cluster if {
	plan := {"template_faults": [_failure, object.union(_failure, {"cluster": "fleet-local/b"})]}
	[found] := harness.fires(_rule, _bundle, make.planned(plan))
	found.severity == "error"
	contains(found.message, "fleet-local/a, fleet-local/b")
}

test_blank if {
	[found] := harness.fires(_rule, _bundle, make.planned({"template_faults": [_blank]}))
	found.severity == "warning"
}

test_targets_were_assumed if {
	[found] := harness.fires(_rule, _bundle, make.planned({"template_faults": [_failure], "standalone": true}))
	found.unverified == "not-in-input"
}

test_no_fault if harness.quiet(_rule, _bundle, make.planned({}))
