package statute.mesh.rules["live-blocker_test"]

import data.harness
import data.statute.mesh.fixtures_test as fixture

_feature := fixture.fleet([], {"a": []})

_with(live) := object.union(fixture.today, {"inventory": [live]})

test_live_object if {
	[found] := harness.fires("mesh/live-blocker", [_feature], _with(fixture.wasm))
	contains(found.message, "WasmPlugin")

	harness.resource("MeshFleet", "tern", [_feature], _with(fixture.wasm)).status.blockers == ["mesh/unsupported-api"]
}

test_sound_live_object if harness.quiet("mesh/live-blocker", [_feature], _with(fixture.istio("Sidecar", {})))

test_a_manifest_has_its_own_finding if harness.quiet("mesh/live-blocker", [_feature, fixture.wasm], fixture.today)
