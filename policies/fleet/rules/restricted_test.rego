package statute.fleet.rules.restricted_test

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/restricted"

test_empty_namespace if {
	limit := make.fleet("GitRepoRestriction", "limit", {"allowedTargetNamespaceSelector": {}})
	[found] := harness.fires(_rule, [limit, make.repo({})], {})
	contains(found.message, "empty targetNamespace denied")
}

test_other_namespace if {
	limit := make.fleet("GitRepoRestriction", "limit", {"allowedTargetNamespaces": ["a"]})
	[found] := harness.fires(_rule, [limit, make.repo({"targetNamespace": "b"})], {})
	found.path == "spec.targetNamespace"
	contains(found.fix, "a")
}

test_default_is_checked if {
	limit := make.fleet("GitRepoRestriction", "limit", {"defaultClientSecretName": "a", "allowedClientSecretNames": ["b"]})
	[found] := harness.fires(_rule, [limit, make.repo({})], {})
	contains(found.message, `disallowed clientSecretName "a"`)
}

test_policy_patterns_are_anchored if {
	limit := make.fleet("Policy", "limit", {"gitRepo": {"allowedRepoPatterns": ["example"]}})
	[found] := harness.fires(_rule, [limit, make.repo({})], {})
	found.path == "spec.repo"
}

test_broken_pattern_ends_its_list if {
	limit := make.fleet("GitRepoRestriction", "limit", {"allowedRepoPatterns": ["*.example.com", ".*"]})
	[found] := harness.fires(_rule, [limit, make.repo({})], {})
	contains(found.fix, "*.example.com")
}

test_password_stays_hidden if {
	limit := make.fleet("GitRepoRestriction", "limit", {"allowedRepoPatterns": ["^ssh"]})
	[found] := harness.fires(_rule, [limit, make.repo({"repo": "https://me:hush@example.com/a"})], {})
	not contains(found.message, "hush")
}

test_account_required if {
	limit := make.fleet("Policy", "limit", {"requireServiceAccount": true})
	[found] := harness.fires(_rule, [limit, make.helm_op({})], {})
	contains(found.message, "serviceAccount is required by Policy limit")
}

test_helm_repo if {
	limit := make.fleet("Policy", "limit", {"helmOp": {"allowedHelmRepoPatterns": ["https://.*"]}})
	[found] := harness.fires(_rule, [limit, make.helm_op({})], {})
	found.path == "spec.helm.repo"
}

test_restriction_patterns_are_searched if {
	limit := make.fleet("GitRepoRestriction", "limit", {"allowedRepoPatterns": ["example"]})
	harness.quiet(_rule, [limit, make.repo({})], {})
}

test_empty_value_passes if {
	limit := make.fleet("GitRepoRestriction", "limit", {"allowedServiceAccounts": ["a"]})
	harness.quiet(_rule, [limit, make.repo({})], {})
}

test_helm_ops_are_not_restricted if {
	limit := make.fleet("GitRepoRestriction", "limit", {"allowedServiceAccounts": ["a"]})
	harness.quiet(_rule, [limit, make.helm_op({"serviceAccount": "b"})], {})
}

test_no_limit if harness.quiet(_rule, [make.repo({})], {})

_accounts := make.fleet("Policy", "accounts", {"allowedServiceAccounts": ["deployer"], "requireServiceAccount": true})

test_account_of_a_target if {
	chart := make.helm_op({"serviceAccount": "deployer", "targets": [{"clusterName": "a", "serviceAccount": "admin"}]})
	[found] := harness.fires(_rule, [_accounts, chart], {})
	found.path == "spec.targets[0].serviceAccount"
}

test_bundle_without_an_account if harness.fires(_rule, [_accounts, make.fleet("Bundle", "web", {"spec": {}})], {})

test_account_in_a_customization if {
	bundle := make.from_folder([{"clusterName": "a", "serviceAccount": "admin"}], {})
	[found] := harness.fires(_rule, [_accounts, bundle], make.customized)
	found.path == "targetCustomizations[0].serviceAccount"
}

test_allowed_account_of_a_bundle if harness.quiet(_rule, [_accounts, make.bundle({"serviceAccount": "deployer"})], {})
