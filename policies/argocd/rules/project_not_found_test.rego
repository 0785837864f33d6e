package statute.argocd.rules["project-not-found_test"]

import data.harness
import data.statute.argocd.fixtures_test as f

_rule := "argocd/project-not-found"

_in_team := object.union(f.web, {"metadata": {"namespace": "team"}})

test_misspelt if {
	project := object.union(f.project({}), {"metadata": {"name": "storefront"}})
	[found] := harness.fires(_rule, [project, f.application("web", {"project": "storefornt"})], {})
	[found.severity, found.path] == ["error", "spec.project"]
}

test_absence_alone if {
	[found] := harness.fires(_rule, [f.web], {})
	found.severity == "warning"
}

test_application_outside_argo_cd if harness.fires(_rule, [f.project({}), _in_team], {})

test_quiet[name] if {
	some name, documents in {
		"present": [f.project({}), f.web],
		"default": [f.application("web", {"project": "default"})],
		"absent field": [f.application("web", {"project": null})],
		"any namespace": [f.project({"sourceNamespaces": ["team"]}), _in_team],
		"no namespace": [f.project({}), json.remove(f.web, ["metadata/namespace"])],
		"synced": [f.synced(f.web)],
	}
	harness.quiet(_rule, documents, {})
}
