package statute.fleet.model.fixtures_test

fleet(kind, name, fields) := object.union(
	{"apiVersion": "fleet.cattle.io/v1alpha1", "kind": kind, "metadata": {"name": name, "namespace": "fleet-local"}},
	fields,
)

cluster(name, labels) := fleet("Cluster", name, {
	"metadata": {"labels": labels},
	"status": {"namespace": name, "agent": {"lastSeen": "2026-08-31T12:00:00Z"}},
})

local := cluster("local", {"env": "prod"})

group(name, wanted) := fleet("ClusterGroup", name, {"spec": {"selector": wanted}})

everywhere := {"targets": [{"clusterSelector": {}}]}

repo(spec) := fleet("GitRepo", "shop", {"spec": object.union({"repo": "https://git.example.com/shop"}, spec)})

helm_op(spec) := fleet("HelmOp", "cache", {"spec": object.union({"helm": {"repo": "oci://example.com/cache"}}, spec)})

bundle(spec) := fleet("Bundle", "web", {"metadata": {"labels": {"fleet.cattle.io/repo-name": "shop"}}, "spec": spec})

reporting(obj, conditions) := object.union(obj, {"status": {"conditions": conditions}})

condition(type, status, message) := {"type": type, "status": status, "message": message}

web := {"apiVersion": "apps/v1", "kind": "Deployment", "namespace": "shop", "name": "web"}

deployment(on, status) := fleet("BundleDeployment", "web", {
	"metadata": {"namespace": on, "uid": on, "labels": {
		"fleet.cattle.io/bundle-name": "web",
		"fleet.cattle.io/bundle-namespace": "fleet-local",
		"fleet.cattle.io/repo-name": "shop",
		"fleet.cattle.io/cluster": on,
		"fleet.cattle.io/cluster-namespace": "fleet-local",
	}},
	"spec": {"deploymentID": "v2", "stagedDeploymentID": "v2"},
	"status": object.union(_healthy, status),
})

_healthy := {
	"appliedDeploymentID": "v2",
	"ready": true,
	"nonModified": true,
	"resources": [web],
	"resourceCounts": {"desiredReady": 1, "ready": 1},
}

ready := deployment("local", {})

blank := fleet("BundleDeployment", "web", {})

failed(message) := {"appliedDeploymentID": "v1", "conditions": [condition("Deployed", "False", message)]}

unready := {"ready": false, "nonReadyStatus": [object.union(web, {"summary": _summary})]}

_summary := {"state": "updating", "transitioning": true, "message": ["0/1 available"]}

drifted(item) := {"nonModified": false, "modifiedStatus": [object.union(web, item)]}

held_back := object.union(ready, {"spec": {"stagedDeploymentID": "v3"}})

controller := {"parameters": {"fleet": {"behavior": "controller"}}}

# The Bundle that Statute makes of a folder, and the options of a test that give its plan.
from_folder(customizations, spec) := bundle(object.union(spec, {
	"targets": array.concat(customizations, everywhere.targets),
	"targetRestrictions": everywhere.targets,
}))

planned(plan) := {"facts": {"fleet.plans": {"fleet.cattle.io/Bundle/fleet-local/web": [plan]}}}

customized := planned({"targets": [["targetCustomizations", 0], ["targetCustomizations", 1]]})

variant(fields) := object.union(
	{"options": {"name": "none"}, "state": "rendered"},
	fields,
)
