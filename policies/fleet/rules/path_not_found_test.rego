package statute.fleet.rules["path-not-found_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/path-not-found"

_bundle := [make.from_folder([], {})]

_lacking(one) := make.planned({"missing": [object.union({"path": ["yaml", "overlays", 0], "name": "web/x"}, one)]})

_followed(outcome) := {"facts": {"source.deliveries": {"fleet.cattle.io/GitRepo/fleet-local/shop": [outcome]}}}

test_values_file if {
	[found] := harness.fires(_rule, _bundle, _lacking({"what": "values file"}))
	found.severity == "error"
}

test_overlay if {
	[found] := harness.fires(_rule, _bundle, _lacking({"what": "overlay"}))
	found.severity == "warning"
}

test_mistyped_overlay if {
	[found] := harness.fires(_rule, _bundle, _lacking({"what": "overlay", "near": "web/y"}))
	[found.severity, found.fix] == ["error", "did you mean web/y?"]
}

test_path_of_a_git_repo if {
	missing := [{"path": ["spec", "paths", 1], "what": "path", "name": "wbe"}]
	[found] := harness.fires(_rule, [make.repo({})], _followed({"state": "no-path", "details": {"missing": missing}}))
	found.path == "spec.paths[1]"
}

test_nothing_to_deploy if harness.fires(_rule, [make.repo({})], _followed({"state": "no-path", "details": {}}))

test_all_there if harness.quiet(_rule, [make.repo({})], _followed({"state": "rendered", "details": {}}))

test_not_followed if harness.quiet(_rule, [make.repo({"paths": ["web"]})], {})
