package statute.argocd.rules["no-applications_test"]

import data.harness
import data.statute.argocd.fixtures_test as f

_rule := "argocd/no-applications"

test_nothing_matches if {
	[found] := harness.fires(_rule, [f.generator], f.followed("ApplicationSet", "rendered", {"web": {}}))
	found.path == "spec.generators[0].git"
}

test_something_matches if {
	objects := [f.deployed("argoproj.io/Application", "cart")]
	harness.quiet(_rule, [f.generator], f.followed("ApplicationSet", "rendered", {"web": {"objects": objects}}))
}

test_not_followed if harness.quiet(_rule, [f.generator], {})
