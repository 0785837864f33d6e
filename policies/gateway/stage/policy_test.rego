package statute.gateway.stage.policy_test

import data.statute.gateway.model.fixtures_test as make

_edge := {"group": make.api, "kind": "Gateway", "namespace": "shop", "name": "edge"}

_accepted := "Accepted=True/Accepted"

_ancestors(class, policy, more) := {entry.ancestorRef: make.briefly(entry) | some entry in found.ancestors} if {
	found := make.status(policy.kind, policy.metadata.name, make.healthy(class, array.concat([policy], more)))
}

_wide := make.traffic_policy("wide", make.on_edge)

_narrow := make.traffic_policy("narrow", make.on_site)

test_ancestor_of_a_route_is_its_gateway if _ancestors(make.envoy, _narrow, []) == {_edge: {_accepted}}

test_other_controllers_write_nothing if _ancestors(make.standard, _narrow, []) == {}

test_missing_target_leaves_no_status if {
	_ancestors(make.envoy, make.traffic_policy("a", make.target("Gateway", "gone")), []) == {}
}

test_overridden if _ancestors(make.envoy, _wide, [_narrow]) == {_edge: {_accepted, "Overridden=True/Overridden"}}

test_a_policy_with_only_a_generated_name_holds_its_target if {
	unnamed := json.remove(make.with_metadata(_wide, {"generateName": "a-"}), ["metadata/name"])
	_ancestors(make.envoy, _wide, [unnamed]) == {_edge: {"Accepted=False/Conflicted"}}
}

test_conflicted if {
	_ancestors(make.envoy, _wide, [make.renamed(_wide, "first")]) == {_edge: {"Accepted=False/Conflicted"}}
}

test_merged_on_each_listener if {
	merging := make.with_spec(_narrow, {"mergeType": "JSONMerge"})
	_ancestors(make.envoy, merging, [_wide]) == {
		_edge: {_accepted},
		make.changed(_edge, {"sectionName": "http"}): {"Merged=True/Merged"},
	}
	_ancestors(make.envoy, _wide, [merging]) == {_edge: {_accepted, "Merged=True/Merged"}}
}

test_selector_in_another_namespace_needs_a_grant if {
	picker := {"kind": "Gateway", "namespaces": {"from": "All"}}
	policy := make.moved(make.of_envoy("SecurityPolicy", "all", {"targetSelectors": [picker]}), "security")
	_ancestors(make.envoy, policy, []) == {}

	grant := make.of_api("ReferenceGrant", "open", {
		"from": [{"group": "gateway.envoyproxy.io", "kind": "SecurityPolicy", "namespace": "security"}],
		"to": [{"group": make.api, "kind": "Gateway"}],
	})
	_ancestors(make.envoy, policy, [grant]) == {_edge: {_accepted}}
}

test_tls_policy_ancestor_by_profile if {
	healthy := {_accepted, "ResolvedRefs=True/ResolvedRefs"}
	_ancestors(make.standard, make.tls_policy("tls", {}), [make.ca]) == {_edge: healthy}
	_ancestors(make.envoy, make.tls_policy("tls", {}), [make.ca]) == {{"name": "edge"}: healthy}
}

test_tls_policy_for_the_port_comes_first if {
	_ancestors(make.envoy, make.tls_policy("a", {}), [make.ca, make.tls_policy("b", {"sectionName": "http"})]) == {}
}
