package statute.fleet.rules["no-target_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/no-target"

test_no_default_group if {
	[found] := harness.fires(_rule, [make.local, make.repo({})], {})
	contains(found.message, "ClusterGroup `default`")
	found.severity == "warning"
}

test_whole_cluster if {
	[found] := harness.fires(_rule, [make.repo(make.everywhere)], {"complete": true})
	found.severity == "error"
}

test_empty_group if {
	repo := make.repo({"targets": [{"clusterGroup": "edge"}]})
	[found] := harness.fires(_rule, [make.local, make.group("edge", null), repo], {})
	contains(found.message, "edge, which holds no cluster")
}

test_bundle_by_itself if {
	[found] := harness.fires(_rule, [make.local, make.fleet("Bundle", "web", {})], {})
	found.resource.kind == "Bundle"
}

test_matches if harness.quiet(_rule, [make.local, make.repo(make.everywhere)], {})

test_no_cluster_in_the_input if harness.quiet(_rule, [make.repo({})], {})

test_its_bundle_has_targets if harness.quiet(_rule, [make.local, make.repo({}), make.bundle(make.everywhere)], {})

test_targets_are_no_list if harness.quiet(_rule, [make.local, make.repo({"targets": {"clusterName": "local"}})], {})

test_names_the_clusters_of_another_workspace if {
	labels := {"site": "depot", "management.cattle.io/cluster-display-name": "ghent"}
	other := object.union(make.cluster("c-1", labels), {"metadata": {"namespace": "fleet-default"}})
	repo := make.repo({"targets": [{"clusterSelector": {"matchLabels": {"site": "depot"}}}]})
	[found] := harness.fires(_rule, [make.local, other, repo], {})
	contains(found.message, "ghent (fleet-default/c-1)")
}
