# METADATA
# description: The status of a MeshFleet.
package statute.mesh.stage.fleet

import data.statute.lib.words
import data.statute.mesh.model.calendar
import data.statute.mesh.model.fleet
import data.statute.mesh.model.waves

resource := {"kind": "MeshFleet", "name": input.key, "origin": fleet.this.origin}

status := object.union({key: found | some [key, found] in _optional}, {
	"phase": fleet.this.phase,
	"path": fleet.this.driver,
	"blockers": sort(fleet.this.blockers),
	"compatibility": fleet.this.compatibility,
	"rollback": fleet.rollback,
	"nextAction": fleet.next_action,
})

_optional contains ["organization", fleet.this.organization]

_optional contains ["wave", fleet.this.wave]

_optional contains ["waitingFor", sort(fleet.held_up_by)] if fleet.this.phase in {"NotStarted", "Queued"}

_optional contains ["noticeBy", calendar.format_day(fleet.notice_by)]

_optional contains ["earliestStart", calendar.format_day(fleet.earliest_start)]

_optional contains ["earliestFinalization", calendar.format_day(fleet.earliest_finalization)]

_optional contains ["unknownFields", sort(_unknown)] if count(_unknown) > 0

_unknown contains words.path(fault.path) if some fault in fleet.this.unreadable

facts contains {"index": "mesh.fleet-holders", "key": input.key, "value": name} if some name in status.waitingFor

facts contains {"index": "mesh.fleet-starts", "key": input.key, "value": fleet.earliest_start}

glance := {
	"table": "fleets",
	"cells": [input.key, status.phase, status.path, status.compatibility, _rollback, _next],
	"text": sprintf("%s, %s; next: %s", [status.phase, status.compatibility, _next]),
	"order": format_int(count(waves.earlier[object.get(status, "wave", "default")]), 10),
	"health": object.get(_health, status.nextAction, "warn"),
}

_health := {
	"None": "ok", "Wait": "ok", "Monitor": "ok",
	"FixGaps": "bad", "ContactSupport": "bad", "Investigate": "bad",
}

_rollback := "-" if {
	status.rollback == "NotApplicable"
} else := sprintf("%s, may end %s", [status.rollback, status.earliestFinalization]) if {
	status.earliestFinalization
} else := status.rollback

_next := sprintf("Wait for %s", [words.cell(status.waitingFor)]) if {
	status.nextAction == "Wait"
	status.waitingFor != []
} else := sprintf("Wait until %s or later", [status.earliestStart]) if {
	status.nextAction == "Wait"
	status.earliestStart
} else := words.quoting("FixGaps", words.cell(status.blockers)) if {
	status.nextAction == "FixGaps"
	status.blockers != []
} else := status.nextAction
