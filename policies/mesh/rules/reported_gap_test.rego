package statute.mesh.rules["reported-gap_test"]

import data.harness
import data.statute.mesh.fixtures_test as fixture

test_blocks_at_any_severity if {
	gap := {"code": "LEGACY_MC_SECRETS", "details": "two found", "documentationLink": "https://example.com/mc"}
	found := harness.fires("mesh/reported-gap", [fixture.fleet(["INCOMPATIBLE"], {"a": [gap]})], fixture.today)
	fixture.each(found, "message") == {
		"Google reports MODERNIZATION_INCOMPATIBLE",
		"Google reports LEGACY_MC_SECRETS: two found",
	}
	"follow Google's steps for this condition: https://example.com/mc" in fixture.each(found, "fix")
}

test_other_codes if harness.quiet("mesh/reported-gap", [fixture.fleet(["COMPATIBLE"], {"a": null})], fixture.today)
