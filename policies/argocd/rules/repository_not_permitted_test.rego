package statute.argocd.rules["repository-not-permitted_test"]

import data.harness
import data.statute.argocd.fixtures_test as f

_rule := "argocd/repository-not-permitted"

_with(patterns) := [f.project({"sourceRepos": patterns}), f.web]

test_forbidden[name] if {
	some name, patterns in {
		"none": null,
		"another": ["https://git.example.com/shop/other"],
		"a star stops at a slash": ["https://git.example.com/*"],
		"denied": ["*", "!https://git.example.com/shop/*"],
	}
	[found] := harness.fires(_rule, _with(patterns), {})
	[found.severity, found.path] == ["error", "spec.source.repoURL"]
}

test_permitted[name] if {
	some name, patterns in {
		"any": ["*"],
		"case and suffix": ["https://GIT.example.com/shop/deploy"],
		"two stars": ["https://git.example.com/**"],
		"another is denied": ["!https://git.example.com/bank/*"],
	}
	harness.quiet(_rule, _with(patterns), {})
}

test_both_forms_of_ssh if {
	application := f.application("web", {"source": {"repoURL": "git@git.example.com:shop/deploy.git"}})
	harness.quiet(_rule, [f.project({"sourceRepos": ["ssh://git@git.example.com/shop/*"]}), application], {})
}

test_secret_may_permit_it if {
	labels := {"argocd.argoproj.io/secret-type": "repository"}
	secret := {
		"apiVersion": "v1", "kind": "Secret", "stringData": {"project": "shop"},
		"metadata": {"name": "deploy", "namespace": "argocd", "labels": labels},
	}
	[found] := harness.fires(_rule, array.concat(_with([]), [secret]), {})
	found.severity == "info"
}

test_token_is_not_printed if {
	application := f.application("web", {"source": {"repoURL": "https://bot:hunter2@git.example.com/a"}})
	[found] := harness.fires(_rule, [f.project({"sourceRepos": []}), application], {})
	not contains(json.marshal(found), "hunter2")
}

test_synced if harness.quiet(_rule, [f.project({"sourceRepos": []}), f.synced(f.web)], {"complete": true})

test_project_is_not_in_the_input if harness.quiet(_rule, [f.web], {})
