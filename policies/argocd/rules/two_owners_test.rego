package statute.argocd.rules["two-owners_test"]

import data.harness
import data.statute.argocd.fixtures_test as f

_rule := "argocd/two-owners"

_service := f.deployed("/Service", "web")

_both := [f.application("base", {}), f.web]

_sharing(details) := f.followed("Application", "rendered", {"base": {"objects": [_service]}, "web": details})

test_same_content if {
	[found] := harness.fires(_rule, _both, _sharing({"objects": [_service]}))
	[found.severity, found.message] == ["warning", "Application argocd/base also deploys Service shop/web"]
}

test_other_content_under_one_parent if {
	origins := {id: [{"deployed_by": ["argoproj.io/Application/argocd/root"]}] |
		some id in ["argoproj.io/Application/argocd/base", "argoproj.io/Application/argocd/web"]
	}
	options := _sharing({"objects": [object.union(_service, {"digest": "2"})]})
	[found] := harness.fires(_rule, _both, object.union(options, {"facts": {"source.origins": origins}}))
	found.severity == "error"
}

test_root_without_a_namespace_deploys_itself if {
	itself := object.union(f.deployed("argoproj.io/Application", "web"), {"namespace": "argocd"})
	outcome := [{"state": "rendered", "details": {"objects": [itself]}}]
	deliveries := {"argoproj.io/Application/argocd/web": outcome, "argoproj.io/Application/default/web": outcome}
	harness.quiet(_rule, [f.web, json.remove(f.web, ["metadata/namespace"])], {"facts": {"source.deliveries": deliveries}})
}

test_another_cluster if harness.quiet(_rule, _both, _sharing({"cluster": "prod", "objects": [_service]}))

test_not_followed if harness.quiet(_rule, _both, {})
