package statute.argocd.fixtures_test

repository := "https://git.example.com/shop/deploy.git"

local := "https://kubernetes.default.svc"

_object(kind, name, spec) := {
	"apiVersion": "argoproj.io/v1alpha1", "kind": kind,
	"metadata": {"name": name, "namespace": "argocd"}, "spec": spec,
}

application(name, spec) := _object("Application", name, object.union(
	{
		"project": "shop",
		"source": {"repoURL": repository, "path": "apps/web"},
		"destination": {"server": local, "namespace": "shop"},
	},
	spec,
))

web := application("web", {})

project(spec) := _object("AppProject", "shop", object.union(
	{"sourceRepos": ["*"], "destinations": [{"server": "*", "namespace": "*"}]},
	spec,
))

generator := _object("ApplicationSet", "web", {"generators": [{"git": {}}]})

synced(resource) := object.union(resource, {"status": {"sync": {"status": "Synced"}, "health": {"status": "Healthy"}}})

deployed(kind, name) := {"kind": kind, "namespace": "shop", "name": name, "digest": "1"}

# The options of a run in which objects of a kind, by name, were followed with these details.
followed(kind, state, details) := {"facts": {"source.deliveries": {id: [_outcome(state, given)] |
	some name, given in details
	id := concat("/", ["argoproj.io", kind, "argocd", name])
}}}

_outcome(state, details) := {"state": state, "details": details}

deploying(objects) := followed("Application", "rendered", {"web": {"objects": objects}})
