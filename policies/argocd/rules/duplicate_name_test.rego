package statute.argocd.rules["duplicate-name_test"]

import data.harness
import data.statute.argocd.fixtures_test as f

_rule := "argocd/duplicate-name"

_giving(names) := f.followed("ApplicationSet", "rendered", {"web": {"objects": objects}}) if {
	objects := [f.deployed("argoproj.io/Application", name) | some name in names]
}

test_twice if {
	[found] := harness.fires(_rule, [f.generator], _giving(["cart", "pay", "cart"]))
	endswith(found.message, "the name cart")
}

test_distinct if harness.quiet(_rule, [f.generator], _giving(["cart", "pay"]))

test_not_followed if harness.quiet(_rule, [f.generator], {})
