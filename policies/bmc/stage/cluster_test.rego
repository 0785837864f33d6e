package statute.bmc.stage.cluster_test

import data.harness
import data.statute.bmc.fixtures_test as given

test_roll_up if {
	console := object.union(given.rotated(40), {"secretType": "Console"})
	machines := [
		given.named("m3", given.spare),
		given.named("m2", {"secretRotationStatus": [console]}),
		given.cordoned(31),
	]

	harness.resource("BareMetalCluster", "oslo", machines, given.options).status == {
		"machines": 3, "healthy": 1, "spare": 1, "ineligible": 1,
		"atRiskMachines": ["m1"], "upgradeAtRisk": true, "nextDueAt": "2027-01-04T08:00:00Z",
	}
}

test_first_machine_spells_the_name if {
	machines := [given.named("m2", {"clusterId": upper(given.machine({}).clusterId)}), given.machine({})]
	report := harness.report(machines, given.options)

	{resource.name | some resource in report.resources} == {"OSLO", "OSLO/m1", "OSLO/m2"}
}

test_copies_count_once if {
	harness.resource("BareMetalCluster", "oslo", [given.aged(1), given.aged(2)], given.options).status.machines == 1
}

test_glance_does_not_pass_what_is_unknown[text] if {
	some text, machine in {
		"no risk found": given.aged(1),
		"no risk yet; check m1": given.cordoned(1),
		"no rotation data: m1": given.machine({"secretRotationStatus": null}),
		"at risk: m1": given.cordoned(31),
	}
	harness.resource("BareMetalCluster", "oslo", [machine], given.options).glance.text == text
}
