package statute.mesh.rules["manifests-untied_test"]

import data.harness
import data.statute.mesh.fixtures_test as fixture

_feature := fixture.fleet([], {"a": [], "b": []})

test_two_clusters if harness.fires("mesh/manifests-untied", [_feature, fixture.wasm], fixture.today)

test_no_such_cluster if {
	harness.fires("mesh/manifests-untied", [_feature, fixture.wasm], fixture.options({"cluster": "c"}))
}

test_tied if harness.quiet("mesh/manifests-untied", [_feature, fixture.wasm], fixture.options({"cluster": "tern/eu/b"}))

test_no_errors if harness.quiet("mesh/manifests-untied", [_feature, fixture.istio("Sidecar", {})], fixture.today)

test_no_fleet_is_compatible_meanwhile if {
	feature := fixture.fleet(["COMPATIBLE"], {"a": [], "b": []})
	harness.resource("MeshFleet", "tern", [feature], fixture.today).status.compatibility == "Compatible"
	harness.resource("MeshFleet", "tern", [feature, fixture.wasm], fixture.today).status.compatibility == "Unknown"
}

test_tied_by_environment if {
	options := object.union(fixture.today, {"facts": {"source.environment": {"this": [{"name": "clusters/b"}]}}})
	harness.quiet("mesh/manifests-untied", [_feature, fixture.wasm], options)
	harness.resource("MeshCluster", "tern/eu/b", [_feature, fixture.wasm], options).status.blockers != []
}
