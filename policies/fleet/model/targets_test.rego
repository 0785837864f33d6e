package statute.fleet.model.targets_test

import data.harness
import data.statute.fleet.model.fixtures_test as make

_world := [
	make.cluster("a", {"env": "prod", "management.cattle.io/cluster-display-name": "first"}),
	make.cluster("b", {"env": "dev"}),
	make.cluster("c", {}),
	object.union(make.group("prod", _env("prod")), {"metadata": {"labels": {"tier": "gold"}}}),
	make.group("labelled", {"matchExpressions": [{"key": "env", "operator": "Exists"}]}),
]

_env(name) := {"matchLabels": {"env": name}}

_all := {"clusterSelector": {}}

_veto := {"clusterSelector": {}, "doNotDeploy": true}

_no_tier := {"matchExpressions": [{"key": "tier", "operator": "DoesNotExist"}]}

_gold := {"matchLabels": {"tier": "gold"}}

_reached(spec, others) := [trim_prefix(pending.name, "fleet-local/") | some pending in summary.nonReadyResources] if {
	summary := harness.resource("Bundle", "web", array.flatten([_world, others, make.bundle(spec)]), {}).status.summary
}

_one(target) := _reached({"targets": [target]}, [])

test_nothing_set if _one({"clusterSelector": null}) == []

test_everything if _one(_all) == ["a", "b", "c"]

test_display_name if _one({"clusterName": "first"}) == ["a"]

test_all_must_hold if _one({"clusterName": "b", "clusterSelector": _env("prod")}) == []

test_group if _one({"clusterGroup": "labelled"}) == ["a", "b"]

test_one_and_the_same_group if _one({"clusterGroup": "labelled", "clusterGroupSelector": _gold}) == []

test_nameless_group if _one({"clusterGroupSelector": _no_tier}) == ["a", "b", "c"]

_within(targets, restrictions, mode) := _reached(
	{"targets": targets, "targetRestrictions": restrictions, "targetCustomizationMode": mode},
	[],
)

test_restricted if _within([_all], [{"clusterName": "b"}], "") == ["b"]

test_through_the_same_group if _within([{"clusterGroup": "prod"}], [{"clusterGroup": "labelled"}], "") == []

test_first_target_wins if _within([{"clusterName": "a"}, _veto], [], "") == ["a"]

test_first_customization_wins if _within([{"clusterName": "a"}, _veto, _all], [_all], "") == ["a"]

test_any_customization if _within([{"clusterName": "a"}, _veto, _all], [_all], "AllMatches") == []

test_mapping if {
	others := [
		{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "far", "labels": {"env": "prod"}}},
		object.union(make.cluster("aa", {}), {"metadata": {"namespace": "far"}}),
		make.fleet("BundleNamespaceMapping", "wide", {"bundleSelector": {}, "namespaceSelector": _env("prod")}),
	]
	_reached(make.everywhere, others) == ["a", "far/aa", "b", "c"]
}
