package statute.bmc.rules["rotation-blocked_test"]

import data.harness
import data.statute.bmc.fixtures_test as given

test_due_or_worse[days] if {
	some days in [30, 37, 46, 60]

	some found in harness.fires("bmc/rotation-blocked", [given.cordoned(days)], given.options)
	contains(found.fix, "baremetalmachine uncordon --name m1 --resource-group oslo-hosted")
}

test_time_to_spare if harness.quiet("bmc/rotation-blocked", [given.cordoned(29)], given.options)

test_eligible if harness.quiet("bmc/rotation-blocked", [given.aged(60)], given.options)

test_other_credential if {
	console := object.union(given.rotated(31), {"secretType": "Console"})
	machine := given.machine({"cordonStatus": "Cordoned", "secretRotationStatus": [console]})
	harness.quiet("bmc/rotation-blocked", [machine], given.options)
}

test_one_cordon_is_one_finding[days] if {
	some days in [30, 37, 46, 60]

	[found.rule | some found in harness.violations([given.cordoned(days)], given.options)] == ["bmc/rotation-blocked"]
}

test_every_obstacle_has_its_action if {
	machine := object.union(given.cordoned(30), {"provisioningState": "Failed"})

	[found] := harness.fires("bmc/rotation-blocked", [machine], given.options)
	contains(found.message, "provisioningState=Failed, cordonStatus=Cordoned")
	regex.match(`baremetalmachine show .*; uncordon`, found.fix)
}
