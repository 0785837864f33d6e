package statute.argocd.rules["destination-not-permitted_test"]

import data.harness
import data.statute.argocd.fixtures_test as f

_rule := "argocd/destination-not-permitted"

_with(entries) := [f.project({"destinations": entries}), f.web]

test_forbidden[name] if {
	some name, entries in {
		"none": null,
		"another namespace": [{"server": "*", "namespace": "bank"}],
		"another cluster": [{"server": "https://prod.example.com", "namespace": "*"}],
		"denied namespace": [{"server": "*", "namespace": "*"}, {"server": "*", "namespace": "!shop"}],
		"denied cluster": [{"server": "*", "namespace": "*"}, {"server": "!https://kubernetes.*", "namespace": "*"}],
	}
	[found] := harness.fires(_rule, _with(entries), {})
	[found.severity, found.path] == ["error", "spec.destination"]
}

test_permitted[name] if {
	some name, entries in {
		"exact": [{"server": f.local, "namespace": "shop"}],
		"pattern": [{"server": "*", "namespace": "sh*"}],
		"another is denied": [{"server": "*", "namespace": "!kube-system"}],
		"a name that the cluster may have": [{"name": "hub", "namespace": "shop"}],
	}
	harness.quiet(_rule, _with(entries), {})
}

test_namespace_of_an_object if {
	options := f.deploying([object.union(f.deployed("/Service", "web"), {"namespace": "bank"})])
	[found] := harness.fires(_rule, _with([{"server": "*", "namespace": "shop"}]), options)
	contains(found.message, "bank")
}

test_absent_field if harness.quiet(_rule, [f.project({}), f.application("web", {"destination": null})], {})
