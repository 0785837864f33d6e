package statute.flux.rules["health-check-not-found_test"]

import data.harness
import data.statute.flux.fixtures_test as f

_rule := "flux/health-check-not-found"

_check := {
	"apiVersion": "helm.toolkit.fluxcd.io/v2", "kind": "HelmRelease",
	"name": "ledger", "namespace": "flux-system",
}

_checking(check, spec) := f.kustomization("apps", object.union({"healthChecks": [check]}, spec))

test_misspelt if {
	[found] := harness.fires(_rule, [_checking(_check, {}), f.release("legder", {})], {})
	[found.severity, found.path] == ["error", "spec.healthChecks[0].name"]
}

test_no_namespace if {
	[found] := harness.fires(_rule, [_checking({"kind": "Deployment", "name": "web"}, {})], {})
	found.severity == "error"
}

test_present if harness.quiet(_rule, [_checking(_check, {}), f.release("ledger", {})], {})

test_wait_replaces_it if harness.quiet(_rule, [_checking(_check, {"wait": true})], {"complete": true})

test_another_cluster if harness.quiet(_rule, [_checking(_check, {"kubeConfig": {}})], {"complete": true})

test_source_not_at_hand if {
	harness.quiet(_rule, [_checking(_check, {}), f.release("legder", {})], f.followed({"apps": {"state": "elsewhere"}}))
}

test_absent_field if harness.quiet(_rule, [f.kustomization("apps", {})], {"complete": true})
