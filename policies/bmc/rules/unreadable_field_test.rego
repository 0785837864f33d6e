package statute.bmc.rules["unreadable-field_test"]

import data.harness
import data.statute.bmc.fixtures_test as given

_rule := "bmc/unreadable-field"

_with(changes) := [given.machine({"secretRotationStatus": [object.union(given.rotated(1), changes)]})]

test_quoted_expiry if {
	[found] := harness.fires(_rule, _with({"expirePeriodDays": "60"}), given.options)
	found.path == "secretRotationStatus[0].expirePeriodDays"
}

test_other_credential if {
	[found] := harness.fires(_rule, _with({"secretType": "Console", "rotationPeriodDays": "30"}), given.options)
	found.message == "rotationPeriodDays of Console is not a number, so it was not checked"
}

test_reported_by_another_rule if harness.quiet(_rule, _with({"rotationPeriodDays": "30"}), given.options)

test_sound if harness.quiet(_rule, _with({}), given.options)

test_null if harness.quiet(_rule, _with({"expirePeriodDays": null}), given.options)
