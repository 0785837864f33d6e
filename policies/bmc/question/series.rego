# METADATA
# description: The metrics of this pack. Machines are only counted.
package statute.bmc.question.series

answer := [
	{
		"name": "bmc_next_rotation_due_timestamp_seconds",
		"help": "When the next credential of a cluster is due for rotation.",
		"kinds": ["/BareMetalCluster"], "labels": {"name": ["name"]}, "value": ["status", "nextDueAt"],
	},
	{
		"name": "bmc_upgrade_at_risk",
		"help": "Whether a cluster has a machine whose credentials would fail an upgrade.",
		"kinds": ["/BareMetalCluster"], "labels": {"name": ["name"]}, "value": ["status", "upgradeAtRisk"],
	},
	{
		"name": "bmc_machines",
		"help": "Machines of each class.",
		"kinds": ["/BareMetalMachine"], "labels": {"class": ["status", "class"]},
	},
]
