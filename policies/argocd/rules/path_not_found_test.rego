package statute.argocd.rules["path-not-found_test"]

import data.harness
import data.statute.argocd.fixtures_test as f

_rule := "argocd/path-not-found"

_lacking(more) := f.followed("Application", "no-path", {"web": {"missing": [object.union(
	{"field": ["spec", "source", "path"], "path": "apps/wbe"},
	more,
)]}})

test_near_miss if {
	[found] := harness.fires(_rule, [f.web], _lacking({"near": "apps/web", "revision": "main"}))
	[found.severity, found.path, found.fix] == ["error", "spec.source.path", "did you mean apps/web?"]
}

test_pinned_to_a_tag if {
	[found] := harness.fires(_rule, [f.web], _lacking({"revision": "v1.2.0"}))
	found.severity == "warning"
}

test_side_branch if {
	harness.fires(_rule, [f.web], _lacking({"revision": "env/prod", "foreign": true}))[0].severity == "warning"
	harness.fires(_rule, [f.web], _lacking({"revision": "env/prod"}))[0].severity == "error"
	harness.fires(_rule, [f.web], _lacking({"revision": "main", "foreign": true}))[0].severity == "error"
	harness.fires(_rule, [f.web], _lacking({"foreign": true}))[0].severity == "error"
}

test_rendered if harness.quiet(_rule, [f.web], f.deploying([]))

test_not_followed if harness.quiet(_rule, [f.web], {})
