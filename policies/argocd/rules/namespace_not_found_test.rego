package statute.argocd.rules["namespace-not-found_test"]

import data.harness
import data.statute.argocd.fixtures_test as f

_rule := "argocd/namespace-not-found"

_service := f.deployed("/Service", "web")

_namespace := {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop"}}

_creating := {"syncPolicy": {"syncOptions": ["CreateNamespace=true"]}}

test_absence_alone if {
	[found] := harness.fires(_rule, [f.web], f.deploying([_service]))
	[found.severity, found.path] == ["warning", "spec.destination.namespace"]
}

test_chart_that_was_not_rendered if {
	harness.fires(_rule, [f.application("web", {"source": {"path": "", "chart": "web"}})], {})
}

test_another_cluster_lacks_it if {
	remote := f.application("web", {"destination": {"server": "https://prod.example.com"}})
	options := f.followed("Application", "rendered", {"web": {"cluster": "prod", "objects": [_service]}})
	harness.fires(_rule, [remote, _namespace], options)
}

test_quiet[name] if {
	some name, [documents, options] in {
		"present": [[f.web, _namespace], f.deploying([_service])],
		"its own option": [[f.application("web", _creating)], f.deploying([_service])],
		"another's option": [[f.web, f.application("base", _creating)], f.deploying([_service])],
		"nothing namespaced": [[f.web], f.deploying([f.deployed("storage.k8s.io/StorageClass", "fast")])],
		"may bring its own": [[f.web], {"complete": true}],
		"absent field": [[f.application("web", {"destination": null})], {}],
	}
	harness.quiet(_rule, documents, options)
}
