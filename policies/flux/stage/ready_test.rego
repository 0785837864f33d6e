package statute.flux.stage.ready_test

import data.harness
import data.statute.flux.fixtures_test as f

_chain := [
	f.source,
	f.kustomization("base", {}),
	f.kustomization("data", f.after(["base"])),
	f.kustomization("apps", f.after(["data"])),
]

_predicted(name, documents, options) := [condition.status, condition.reason, found.glance.health] if {
	found := harness.resource("Kustomization", name, documents, options)
	[condition] := found.status.conditions
}

test_state_of_the_base_reaches_the_end_of_the_chain[state] if {
	some state, [base, apps] in {
		"rendered": [["True", "ReconciliationSucceeded", "ok"], ["True", "ReconciliationSucceeded", "ok"]],
		"no-path": [["False", "ArtifactFailed", "bad"], ["False", "DependencyNotReady", "warn"]],
		"failed": [["False", "BuildFailed", "bad"], ["False", "DependencyNotReady", "warn"]],
		"elsewhere": [["Unknown", "Progressing", "unknown"], ["True", "ReconciliationSucceeded", "unknown"]],
	}
	options := f.followed({"base": {"state": state}, "data": {}, "apps": {}})
	_predicted("base", _chain, options) == base
	_predicted("apps", _chain, options) == apps
}

test_hangs_under_what_blocks_it if {
	documents := [f.source, f.kustomization("a", {}), f.kustomization("b", {}), f.kustomization("c", f.after(["a", "b"]))]
	found := harness.resource("Kustomization", "c", documents, f.followed({"a": {}, "b": {"state": "failed"}, "c": {}}))
	[found.glance.under, found.glance.details] == [f.id("b"), ["also depends on Kustomization flux-system/a"]]
}

test_parent_that_waits_fails_with_its_child if {
	documents := [f.source, f.kustomization("apps", {"wait": true}), f.kustomization("web", {})]
	options := f.followed({"apps": {"objects": [f.id("web")]}, "web": {"state": "failed"}})
	_predicted("apps", documents, options) == ["False", "HealthCheckFailed", "warn"]
}

_rules(documents) := {[found.resource.name, split(found.rule, "/")[0]] |
	some found in harness.violations(documents, {"complete": true})
}

test_on_a_cluster_only_the_cause_is_reported if {
	_rules([
		f.source,
		f.reporting(f.kustomization("base", {}), "False", "BuildFailed"),
		f.reporting(f.kustomization("data", f.after(["base"])), "False", "DependencyNotReady"),
		f.reporting(f.kustomization("apps", f.after(["data"])), "False", "DependencyNotReady"),
	]) == {["base", "readiness"]}
}

test_known_cause_replaces_the_reported_failure if {
	_rules([f.reporting(f.kustomization("base", {}), "False", "ArtifactFailed")]) == {["base", "flux"]}
}

test_healthy_cluster_is_quiet if {
	_rules([f.reporting(found, "True", "ReconciliationSucceeded") | some found in _chain]) == set()
}
