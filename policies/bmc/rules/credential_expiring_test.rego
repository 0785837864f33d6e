package statute.bmc.rules["credential-expiring_test"]

import data.harness
import data.statute.bmc.fixtures_test as given

_due_late := {"secretRotationStatus": [object.union(given.rotated(50), {"rotationPeriodDays": 55})]}

test_two_weeks_before if {
	some found in harness.fires("bmc/credential-expiring", [given.aged(46)], given.options)
	contains(found.message, "2027-01-19T08:00:00Z")
}

test_earlier if harness.quiet("bmc/credential-expiring", [given.aged(45)], given.options)

test_rotation_comes_first if harness.quiet("bmc/credential-expiring", [given.machine(_due_late)], given.options)

test_no_rotation_comes_to_an_ineligible_machine if {
	[found] := harness.fires("bmc/rotation-blocked", [object.union(given.cordoned(1), _due_late)], given.options)
	contains(found.message, "is Expiring")
}
