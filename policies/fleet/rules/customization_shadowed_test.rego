package statute.fleet.rules["customization-shadowed_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/customization-shadowed"

_prod := {"name": "prod", "clusterSelector": {"matchLabels": {"env": "prod"}}}

_large := {"name": "large", "clusterSelector": {"matchLabels": {"env": "prod", "size": "large"}}}

_by_name := {"name": "here", "clusterName": "local"}

test_wider_one_comes_first if {
	[found] := harness.fires(_rule, [make.from_folder([_prod, _large], {})], make.customized)
	[found.path, found.key] == ["targetCustomizations[1]", "large"]
}

test_every_cluster_is_taken if harness.fires(_rule, [make.local, make.from_folder([_by_name, _prod], {})], {})

test_fallback_for_later_clusters if {
	[found] := harness.fires(_rule, [make.local, make.from_folder([_prod, {"clusterSelector": {}}], {})], {})
	found.severity == "info"
}

test_one_cluster_is_left if {
	harness.quiet(_rule, [make.local, make.cluster("b", {"env": "prod"}), make.from_folder([_by_name, _prod], {})], {})
}

test_narrower_one_comes_first if harness.quiet(_rule, [make.from_folder([_large, _prod], {})], {})

test_all_matches if {
	harness.quiet(_rule, [make.from_folder([_prod, _large], {"targetCustomizationMode": "AllMatches"})], {})
}
