# METADATA
# description: The metrics of this pack. Clusters are only counted.
package statute.mesh.question.series

answer := [
	{
		"name": "mesh_fleet_phase",
		"help": "1 for the phase and the compatibility of a fleet.",
		"kinds": ["/MeshFleet"],
		"labels": {"name": ["name"], "phase": ["status", "phase"], "compatibility": ["status", "compatibility"]},
	},
	{
		"name": "mesh_clusters",
		"help": "Clusters in each phase of modernization.",
		"kinds": ["/MeshCluster"], "labels": {"phase": ["status", "phase"]},
	},
]
