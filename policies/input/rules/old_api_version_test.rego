package statute.input.rules["old-api-version_test"]

import data.harness
import data.statute.input.model.fixtures_test as make

_at(version) := object.union(make.route({}), {"apiVersion": concat("/", ["gateway.networking.k8s.io", version])})

test_not_served if {
	[found] := harness.fires("input/old-api-version", [_at("v1alpha2")], {})
	[found.path, found.fix] == ["apiVersion", "change apiVersion to gateway.networking.k8s.io/v1"]
}

test_checked_as_current if {
	harness.fires("input/invalid-field", [object.union(_at("v1alpha2"), {"spec": {"rules": 1}})], {})
}

test_served if {
	harness.quiet("input/old-api-version", [_at("v1beta1"), object.union(_at("v1alpha2"), {"kind": "TCPRoute"})], {})
}

_budget := {"apiVersion": "policy/v1beta1", "kind": "PodDisruptionBudget", "metadata": {"name": "a"}}

_on(version) := {"facts": {"schema.server": {"this": [version]}}}

test_removed_from_kubernetes if {
	[found] := harness.fires("input/old-api-version", [_budget], {})
	[found.severity, found.fix] == ["warning", "change apiVersion to policy/v1"]
}

test_version_of_the_cluster_decides if {
	harness.quiet("input/old-api-version", [_budget], _on("v1.24.3"))
	[found] := harness.fires("input/old-api-version", [_budget], _on("1.25"))
	found.severity == "error"
}
