# METADATA
# title: Rancher Fleet
# description: Computes what Fleet's controllers will say of GitRepos, HelmOps, Bundles and Clusters, and why.
package statute.fleet

needs := ["core"]

stages := [
	{"name": "roster", "kinds": ["fleet.cattle.io/Cluster"]},
	{"name": "mapping", "kinds": ["fleet.cattle.io/BundleNamespaceMapping"]},
	{"name": "limit", "kinds": ["fleet.cattle.io/GitRepoRestriction", "fleet.cattle.io/Policy"]},
	{"name": "grouping", "needs": ["roster"], "kinds": ["fleet.cattle.io/ClusterGroup"]},
	{"name": "targeting", "needs": ["grouping", "mapping"], "kinds": ["fleet.cattle.io/Bundle"]},
	{"name": "deployment", "needs": ["targeting"], "kinds": ["fleet.cattle.io/BundleDeployment"], "must": "status"},
	{"name": "bundle", "needs": ["deployment"], "kinds": ["fleet.cattle.io/Bundle"], "must": "status"},
	{"name": "cluster", "needs": ["deployment"], "kinds": ["fleet.cattle.io/Cluster"], "must": "status"},
	{"name": "group", "needs": ["cluster"], "kinds": ["fleet.cattle.io/ClusterGroup"], "must": "status"},
	{
		"name": "source", "needs": ["bundle"],
		"kinds": ["fleet.cattle.io/GitRepo", "fleet.cattle.io/HelmOp"], "must": "status",
	},
]

parameters := {
	"behavior": {
		"description": "Which to follow where Fleet's documentation and its controller differ.",
		"enum": ["documented", "controller"],
		"default": "documented",
	},
	"checkInTimeout": {
		"description": "How long an agent may be silent, such as 45m or 2h.",
		"type": "string",
		"pattern": `^([0-9]{1,6}(\.[0-9]+)?(h|m|s|ms))+$`,
		"default": "45m",
	},
	"workloadCluster": {
		"description": "NAMESPACE/NAME of the Cluster that the workloads in the input were read from.",
		"type": "string",
		"pattern": `^[^/]+/[^/]+$`,
		"default": "fleet-local/local",
	},
}

tables := {
	"clusters": {"title": "Fleet clusters", "columns": ["Cluster", "Bundles ready", "Not ready", "Agent"]},
	"groups": {"title": "Fleet groups", "columns": ["Group", "Clusters ready", "Not ready"]},
}

triggers := [
	"fleet.cattle.io/Bundle",
	"fleet.cattle.io/BundleDeployment",
	"fleet.cattle.io/Cluster",
	"fleet.cattle.io/ClusterGroup",
	"fleet.cattle.io/GitRepo",
	"fleet.cattle.io/HelmOp",
]

reads := array.concat(triggers, [
	"/Namespace",
	"/Secret",
	"fleet.cattle.io/BundleNamespaceMapping",
	"fleet.cattle.io/GitRepoRestriction",
	"fleet.cattle.io/Policy",
])

live_reads := ["fleet.cattle.io/BundleDeployment"]
