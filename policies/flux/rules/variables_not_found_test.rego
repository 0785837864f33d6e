package statute.flux.rules["variables-not-found_test"]

import data.harness
import data.statute.flux.fixtures_test as f

_rule := "flux/variables-not-found"

_apps := f.kustomization("apps", {"postBuild": {"substituteFrom": [{"kind": "ConfigMap", "name": "settings"}]}})

test_misspelt if {
	[found] := harness.fires(_rule, [_apps, f.config("setings", {})], {})
	[found.severity, found.path] == ["error", "spec.postBuild.substituteFrom[0].name"]
}

test_present if harness.quiet(_rule, [_apps, f.config("settings", {"A": "b"})], {})

test_absent_field if harness.quiet(_rule, [f.kustomization("apps", {"postBuild": {}})], {"complete": true})
