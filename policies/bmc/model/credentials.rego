# METADATA
# description: When each credential of the machine in input falls due and expires.
package statute.bmc.model.credentials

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
remedy := "ask Microsoft support for a rotation, as the machine is eligible already" if {
	machine.eligible
} else := sprintf(
	"make the machine eligible (see %s), or ask Microsoft support for a rotation",
	[concat(", ", machine.obstacles)],
)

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

	rotated := time.parse_rfc3339_ns(entry.lastRotationTime)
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
