package statute.argocd.rules["kind-not-permitted_test"]

import data.harness
import data.statute.argocd.fixtures_test as f

_rule := "argocd/kind-not-permitted"

_role := f.deployed("rbac.authorization.k8s.io/ClusterRole", "reader")

_service := f.deployed("/Service", "web")

test_forbidden[name] if {
	some name, [spec, found] in {
		"cluster-scoped by default": [{}, _role],
		"another name": [{"clusterResourceWhitelist": [{"group": "*", "kind": "*", "name": "team-*"}]}, _role],
		"blacklisted": [{"namespaceResourceBlacklist": [{"group": "", "kind": "Service"}]}, _service],
		"not on the whitelist": [{"namespaceResourceWhitelist": [{"group": "apps", "kind": "*"}]}, _service],
	}
	count(harness.fires(_rule, [f.project(spec), f.web], f.deploying([found]))) == 1
}

test_permitted[name] if {
	some name, [spec, found] in {
		"namespaced by default": [{}, _service],
		"whitelisted": [{"clusterResourceWhitelist": [{"group": "*", "kind": "*"}]}, _role],
		"scope is not known": [{}, f.deployed("example.com/Widget", "one")],
	}
	harness.quiet(_rule, [f.project(spec), f.web], f.deploying([found]))
}

test_not_followed if harness.quiet(_rule, [f.project({}), f.web], {})
