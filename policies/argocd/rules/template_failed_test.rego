package statute.argocd.rules["template-failed_test"]

import data.harness
import data.statute.argocd.fixtures_test as f

_rule := "argocd/template-failed"

test_problem if {
	problem := {"path": ["spec", "template", "metadata", "name"], "message": "it fails"}
	options := f.followed("ApplicationSet", "failed", {"web": {"problems": [problem]}})
	[found] := harness.fires(_rule, [f.generator], options)
	[found.severity, found.path] == ["error", "spec.template.metadata.name"]
}

test_expanded if harness.quiet(_rule, [f.generator], f.followed("ApplicationSet", "rendered", {"web": {}}))

test_not_followed if harness.quiet(_rule, [f.generator], {})
