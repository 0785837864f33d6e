# METADATA
# description: The metrics of this pack. Clusters and Bundles may be thousands, so they are only counted.
package statute.fleet.question.series

answer := [
	{
		"name": "fleet_ready_deployments",
		"help": "BundleDeployments of a GitRepo or HelmOp that are ready.",
		"kinds": _sources, "labels": _identity, "value": ["status", "summary", "ready"],
	},
	{
		"name": "fleet_desired_deployments",
		"help": "BundleDeployments that a GitRepo or HelmOp should have.",
		"kinds": _sources, "labels": _identity, "value": ["status", "summary", "desiredReady"],
	},
	{
		"name": "fleet_bundles",
		"help": "Bundles in each state.",
		"kinds": ["fleet.cattle.io/Bundle"], "labels": _state, "unset": "Ready",
	},
	{
		"name": "fleet_clusters",
		"help": "Clusters in each state.",
		"kinds": ["fleet.cattle.io/Cluster"], "labels": _state, "unset": "Ready",
	},
]

_sources := ["fleet.cattle.io/GitRepo", "fleet.cattle.io/HelmOp"]

_identity := {"kind": ["kind"], "workspace": ["namespace"], "name": ["name"]}

_state := {"state": ["status", "display", "state"]}
