# METADATA
# description: |
#   The cluster that is the subject: what holds it up, and when its next step can start.
package statute.mesh.model.cluster

import data.statute.mesh.model.calendar
import data.statute.mesh.model.conditions
import data.statute.mesh.model.waves
import data.statute.mesh.model.window

# METADATA
# description: What the standing stage published.
this := input.values[0]

# METADATA
# description: Its fleet.
fleet := data.facts["mesh.fleets"][this.fleet][0]

# METADATA
# description: The first day on which Google may begin its fleet.
fleet_start := data.facts["mesh.fleet-starts"][this.fleet][0]

# METADATA
# description: The day that Google has announced for it.
scheduled_for := conditions.announced(this.conditions, "MODERNIZATION_SCHEDULED")

# METADATA
# description: The clusters that must be Prepared before its new control plane is enabled.
enabling_held_by := waves.holding_up(this, fleet.unprepared)

# METADATA
# description: The clusters that must go further before its traffic moves.
moving_held_by := (fleet.unprepared.all | waves.holding_up(this, fleet.uncompleted)) - {this.name}

# METADATA
# description: The clusters that hold up its next step.
waiting_for := _next_step_held_by if fleet.phase == "Modernizing"

default _next_step_held_by := set()

_next_step_held_by := enabling_held_by if this.phase in {"NotStarted", "Scheduled"}

_next_step_held_by := moving_held_by if this.phase == "Prepared"

# METADATA
# description: The fleets of earlier waves that its own fleet waits for.
earlier_fleets contains name if some name in data.facts["mesh.fleet-holders"][this.fleet]

# METADATA
# description: The clusters that will go before it, while its fleet has not begun.
earlier_clusters contains name if {
	fleet.phase in {"NotStarted", "Queued"}
	this.phase in {"NotStarted", "Scheduled"}
	some name in enabling_held_by
}

# METADATA
# description: The paths of its maintenance policy that cannot be followed. Defined only if a step waits for a window.
unreadable_windows := window.unreadable(this.gke.content) if this.phase in {"NotStarted", "Scheduled", "Prepared"}

# METADATA
# description: A lower bound on the start of its next step, which ignores waves.
next_start := window.first_open(this.gke.content, not_before) if unreadable_windows == []

# METADATA
# description: The instant from which a window is sought.
not_before := max(_bounds)

_bounds contains data.params.now_ns

_bounds contains calendar.midnight(scheduled_for)

_bounds contains calendar.midnight(fleet_start)

# Google tells a cluster a day ahead.
_bounds contains _told + calendar.day_ns if fleet.driver == "GoogleDriven"

_told := data.params.now_ns if this.phase == "NotStarted"

_told := calendar.since(this.name) if this.phase == "Scheduled"
