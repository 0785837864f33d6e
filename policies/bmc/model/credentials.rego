# METADATA
# description: When each credential of the machine in input falls due and expires.
package statute.bmc.model.credentials

import data.statute.bmc.model.actions
import data.statute.bmc.model.machine
import data.statute.lib.value

_second_ns := 1000000000

# OPA cannot write a time after April 2262.
_end_of_clock_ns := 9223372036854775807

# METADATA
# description: Every entry of secretRotationStatus, in order.
listed := [_credential(i, entry) | some i, entry in value.list(machine.described.fields, "secretRotationStatus")]

# METADATA
# description: Those for the BMC.
bmc := [credential | some credential in listed; credential.bmc]

# METADATA
# description: The BMC credentials that need a rotation which this machine will not get.
blocked := [credential |
	not machine.eligible
	some credential in bmc
	credential.state in {"Due", "Overdue", "Expiring", "Expired"}
]

# METADATA
# description: What to do about a credential that is late.
remedy := "the machine is eligible already, so open a Microsoft support request for a rotation" if {
	machine.eligible
} else := actions.make_eligible

# METADATA
# description: The credentials in a state, less those that bmc/rotation-blocked reports together with their cause.
in_state(state) := [credential | some credential in listed; credential.state == state; not credential in blocked]

# METADATA
# description: When a credential was last rotated. Other tools write a space for the T, and an offset without its colon.
rotated_ns(entry) := time.parse_rfc3339_ns(sprintf("%sT%s%s", [day, clock, _offset(hours, minutes)])) if {
	pattern := `^(\d{4}-\d\d-\d\d)[T ]([\d:.]+) ?(?:Z|UTC|GMT|([+-]\d\d):?(\d\d)?)$`
	[[_, day, clock, hours, minutes]] := regex.find_all_string_submatch_n(pattern, upper(entry.lastRotationTime), 1)
}

_offset(hours, minutes) := "Z" if {
	hours == ""
} else := sprintf("%s:%02s", [hours, minutes])

# METADATA
# description: The date of the earliest of some times, for a table.
first_day(times) := substring(min(times), 0, 10) if {
	times != []
} else := "-"

_credential(i, entry) := object.union(times, {
	"secretType": secret_type,
	"bmc": regex.match(`(?i)bmc|idrac`, secret_type),
	"state": _state(deadlines),
	"past_grace": _past_grace(deadlines),
	"label": _label(i, secret_type),
	"secret_name": value.text(value.map(entry, "secretArchiveReference"), "secretName"),
	"index": i,
	"path": machine.path(["secretRotationStatus", i, "lastRotationTime"]),
}) if {
	secret_type := value.text(entry, "secretType")

	deadlines := {name: _deadline(entry, period) |
		some name, period in {"dueAt": "rotationPeriodDays", "expiresAt": "expirePeriodDays"}
	}
	times := {name: time.format(ns) | some name, ns in deadlines}
}

_label(i, "") := sprintf("credential %d, which has no secretType,", [i])

_label(_, secret_type) := secret_type if secret_type != ""

# Periods differ by credential, so none is ever assumed.
_deadline(entry, period) := deadline if {
	is_number(entry[period])
	entry[period] > 0

	rotated := rotated_ns(entry)
	deadline := (rotated - (rotated % _second_ns)) + _days_ns(entry[period])
	deadline <= _end_of_clock_ns
}

_days_ns(days) := round(days * 86400) * _second_ns

_state(deadlines) := "Expired" if {
	data.params.now_ns >= deadlines.expiresAt
} else := "Expiring" if {
	data.params.now_ns >= deadlines.expiresAt - _days_ns(data.params.bmc.expiryWarningDays)
	not _rotates_first(deadlines)
} else := "Unknown" if {
	not deadlines.dueAt
} else := "Overdue" if {
	_past_grace(deadlines)
} else := "Due" if {
	data.params.now_ns >= deadlines.dueAt
} else := "Current"

_rotates_first(deadlines) if {
	machine.eligible
	data.params.now_ns < deadlines.dueAt
}

default _past_grace(_) := false

_past_grace(deadlines) if data.params.now_ns >= deadlines.dueAt + _days_ns(data.params.bmc.graceDays)
