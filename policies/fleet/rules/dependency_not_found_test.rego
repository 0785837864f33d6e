package statute.fleet.rules["dependency-not-found_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/dependency-not-found"

_on(dependency) := make.from_folder([], {"dependsOn": [dependency]})

_db(spec) := make.fleet("Bundle", "shop-db", {"metadata": {"labels": {"role": "db"}}, "spec": spec})

_deployed := make.planned({"variants": [make.variant({})]})

test_may_be_elsewhere if {
	[found] := harness.fires(_rule, [_on({"name": "operators"})], _deployed)
	[found.severity, found.path] == ["warning", "dependsOn[0].name"]
}

test_without_the_name_of_its_git_repo if {
	[found] := harness.fires(_rule, [_on({"name": "db"}), _db({})], _deployed)
	found.severity == "error"
	contains(found.fix, "shop-db")
}

test_not_on_the_same_cluster if {
	[found] := harness.fires(_rule, [make.local, _on({"name": "shop-db"}), _db({"targets": []})], _deployed)
	contains(found.message, "is not deployed to fleet-local/local")
}

test_selector if harness.fires(_rule, [_on({"selector": {"matchLabels": {"role": "cache"}}}), _db({})], {})

test_selected if harness.quiet(_rule, [_on({"selector": {"matchLabels": {"role": "db"}}}), _db({})], {})

test_present if harness.quiet(_rule, [make.local, _on({"name": "shop-db"}), _db(make.everywhere)], _deployed)

test_helm_op if harness.quiet(_rule, [_on({"name": "cache"}), make.helm_op({})], {})
