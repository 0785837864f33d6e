package statute.gateway.rules["policy-conflict_test"]

import data.harness
import data.statute.gateway.model.fixtures_test as make

_rule := "gateway/policy-conflict"

_a := make.traffic_policy("a", make.on_site)

_b := make.traffic_policy("b", make.on_site)

_loser(policies) := found.resource.name if [found] := harness.fires(_rule, make.healthy(make.envoy, policies), {})

test_older_wins if _loser([make.created(_a, 2), make.created(_b, 1)]) == "a"

test_never_created_comes_last if _loser([_a, make.created(_b, 1)]) == "a"

test_then_by_name if _loser([_b, _a]) == "b"

test_a_generated_name_is_shown_as_written if {
	unnamed := json.remove(make.with_metadata(_a, {"generateName": "a-"}), ["metadata/name"])
	[found] := harness.fires(_rule, make.healthy(make.envoy, [unnamed, _b]), {})
	contains(found.message, "BackendTrafficPolicy shop/a- already applies")
}

test_tls_policies if _loser([make.ca, make.tls_policy("a", {}), make.tls_policy("b", {})]) == "b"

test_other_section if {
	policies := [make.ca, make.tls_policy("a", {}), make.tls_policy("b", {"sectionName": "http"})]
	harness.quiet(_rule, make.healthy(make.envoy, policies), {})
}

test_other_kind if {
	harness.quiet(_rule, make.healthy(make.envoy, [_a, make.policy("SecurityPolicy", "b", make.on_site, {})]), {})
}
