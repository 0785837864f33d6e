package statute.flux.rules["path-not-found_test"]

import data.harness
import data.statute.flux.fixtures_test as f

_rule := "flux/path-not-found"

_apps := f.kustomization("apps", {"path": "./aps"})

test_near_miss if {
	[found] := harness.fires(_rule, [_apps], f.followed({"apps": {"state": "no-path", "path": "aps", "near": "apps"}}))
	[found.severity, found.path, found.fix] == ["error", "spec.path", "did you mean apps?"]
}

test_another_repository if harness.quiet(_rule, [_apps], f.followed({"apps": {"state": "elsewhere"}}))

test_not_followed if harness.quiet(_rule, [_apps], {})
