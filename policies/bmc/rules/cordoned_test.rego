package statute.bmc.rules.cordoned_test

import data.harness
import data.statute.bmc.fixtures_test as given

test_path_follows_the_shape[path] if {
	flat := given.cordoned(1)
	some path, document in {
		"cordonStatus": flat,
		"properties.cordonStatus": given.nested(flat),
		"status.cordonStatus": given.in_cluster(flat),
	}

	some found in harness.fires("bmc/cordoned", [document], given.options)
	found.path == path
}

test_fix_is_a_command if {
	some found in harness.fires("bmc/cordoned", [given.cordoned(1)], given.options)
	contains(found.fix, "uncordon --name m1 --resource-group oslo-hosted")
}

test_degraded_machine_is_left_to_uncordon_itself if {
	machine := given.machine({"cordonStatus": "Cordoned", "detailedStatusMessage": "Degraded: NIC failed"})

	some found in harness.fires("bmc/cordoned", [machine], given.options)
	contains(found.fix, "Degraded: NIC failed")
	not contains(found.fix, "baremetalmachine uncordon")
}

test_uncordoned if harness.quiet("bmc/cordoned", [given.machine({})], given.options)

test_absent if harness.quiet("bmc/cordoned", [given.machine({"cordonStatus": null})], given.options)
