# METADATA
# description: The status of a MeshCluster.
package statute.mesh.stage.cluster

import data.statute.lib.words
import data.statute.mesh.model.calendar
import data.statute.mesh.model.cluster

resource := {"kind": "MeshCluster", "name": input.key, "origin": cluster.this.origin}

status := {"phase": "Unmanaged"} if {
	cluster.this.phase == "Unmanaged"
} else := object.union({key: found | some [key, found] in _optional}, {
	"phase": cluster.this.phase,
	"blockers": sort(cluster.this.blockers),
	"manualRestarts": sort(cluster.this.restarts),
})

_optional contains ["wave", cluster.this.wave]

_optional contains ["scheduledFor", calendar.format_day(cluster.scheduled_for)]

_optional contains ["nextStart", calendar.format_instant(cluster.next_start)]

_optional contains ["waitingFor", sort(cluster.waiting_for)]

_optional contains ["unknownFields", sort(_unknown)] if count(_unknown) > 0

_unknown contains words.path(fault.path) if some fault in cluster.this.unreadable

glance := {
	"table": "clusters",
	"cells": [input.key, _wave, status.phase, _next_start, words.cell(_holders)],
	"text": status.phase,
	"order": concat(" ", [_places[object.get(cluster.fleet, "wave", "default")], cluster.this.fleet, _places[_wave]]),
	"health": _health,
}

_places := {"early": "1", "default": "2", "late": "3", "-": "4"}

_wave := object.get(status, "wave", "-")

default _next_start := "-"

# The status's nextStart is a lower bound that ignores waves, which is no date to plan by.
_next_start := "after earlier waves" if {
	cluster.next_start
	not status.scheduledFor
	count(cluster.earlier_fleets | cluster.earlier_clusters) > 0
} else := "any time" if {
	cluster.next_start == data.params.now_ns
} else := time.format([cluster.next_start, "UTC", "Mon 2006-01-02 15:04 UTC"]) if {
	cluster.next_start
} else := "no window opens" if {
	cluster.unreadable_windows == []
} else := sprintf("from %s", [status.scheduledFor]) if {
	status.phase == "Scheduled"
} else := "unknown" if {
	status.phase in {"NotStarted", "Scheduled", "Prepared"}
}

_holders contains blocker if some blocker in status.blockers

# A cluster in the same location goes by its last name alone.
_holders contains trim_prefix(trim_prefix(name, _location), concat("", [cluster.this.fleet, "/"])) if {
	some name in array.concat(object.get(status, "waitingFor", []), sort(cluster.earlier_clusters))
}

_holders contains concat(" ", ["fleet", name]) if {
	status.phase in {"NotStarted", "Scheduled"}
	some name in cluster.earlier_fleets
}

# Without this, a start that is only a lower bound would read as a date.
_holders contains "its fleet" if {
	status.phase == "NotStarted"
	cluster.fleet.phase == "NotStarted"
	status.blockers == []
	not cluster.fleet_start
	count(cluster.earlier_fleets) == 0
}

_location := regex.replace(input.key, `[^/]*$`, "")

default _health := "ok"

_health := "bad" if {
	status.phase == "Stalled"
} else := "bad" if {
	status.blockers != []
} else := "warn" if {
	status.phase in {"RollingBack", "Aborted", "AwaitingRestart"}
} else := "warn" if {
	status.unknownFields
} else := "warn" if {
	_next_start == "no window opens"
}
