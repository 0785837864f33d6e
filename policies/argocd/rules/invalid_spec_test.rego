package statute.argocd.rules["invalid-spec_test"]

import data.harness
import data.statute.argocd.fixtures_test as f

_rule := "argocd/invalid-spec"

_chart := {"repoURL": "https://charts.example.com", "chart": "web", "targetRevision": "1.0.0"}

_values := object.union(_chart, {"helm": {"valueFiles": ["$values/web.yaml"]}})

test_refused[name] if {
	some name, [spec, path] in {
		"no project": [{"project": null}, "spec.project"],
		"no source": [{"source": null}, "spec"],
		"no path": [{"source": {"path": ""}}, "spec.source"],
		"absolute path": [{"source": {"path": "/apps/web"}}, "spec.source.path"],
		"no version": [{"source": {"chart": "web"}}, "spec.source"],
		"two tools": [{"source": {"helm": {"releaseName": "a"}, "directory": {"recurse": true}}}, "spec.source"],
		"server and name": [{"destination": {"name": "prod"}}, "spec.destination"],
		"no cluster": [{"destination": {"server": ""}}, "spec.destination"],
		"unknown ref": [{"sources": [_values, {"ref": "valeus"}]}, "spec.sources[0].helm.valueFiles[0]"],
	}
	[found] := harness.fires(_rule, [f.application("web", spec)], {})
	found.path == path
}

test_accepted[name] if {
	some name, spec in {
		"plain": {},
		"ref": {"sources": [_values, {"ref": "values"}]},
		"empty options": {"source": {"helm": {"releaseName": "a"}, "directory": {"recurse": false}}},
	}
	harness.quiet(_rule, [f.application("web", spec)], {})
}

test_object_without_a_namespace if {
	options := f.deploying([object.union(f.deployed("/Service", "web"), {"namespace": ""})])
	harness.fires(_rule, [f.application("web", {"destination": {"namespace": ""}})], options)
}

test_absent_spec if harness.quiet(_rule, [object.remove(f.web, ["spec"])], {})
