package statute.fleet.rules["invalid-helm-options_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/invalid-helm-options"

test_no_helm if {
	[found] := harness.fires(_rule, [make.helm_op({"helm": null})], {})
	found.path == "spec.helm"
}

test_tarball_with_repo if {
	[found] := harness.fires(_rule, [make.helm_op({"helm": {"chart": "a.TGZ"}})], {})
	found.path == "spec.helm.repo"
}

test_registry_with_chart if {
	[found] := harness.fires(_rule, [make.helm_op({"helm": {"chart": "a"}})], {})
	found.path == "spec.helm.chart"
}

test_chart_alone if {
	[found] := harness.fires(_rule, [make.helm_op({"helm": {"chart": "a", "repo": null}})], {})
	contains(found.message, "repo is empty")
}

test_registry if harness.quiet(_rule, [make.helm_op({})], {})

_at(version) := [make.helm_op({"helm": {"version": version}})]

test_version_is_no_range if {
	[found] := harness.fires(_rule, _at("latest"), {})
	found.path == "spec.helm.version"
}

test_version_is_a_range if harness.quiet(_rule, _at(">= 1.2, <2.0.0-0 || v3.x || 4.1 - 4.3"), {})
