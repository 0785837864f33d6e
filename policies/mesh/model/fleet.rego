# METADATA
# description: |
#   The fleet that is the subject: its dates, its way back, and what to do next.
package statute.mesh.model.fleet

import data.statute.mesh.model.business
import data.statute.mesh.model.calendar
import data.statute.mesh.model.codes
import data.statute.mesh.model.conditions
import data.statute.mesh.model.stall
import data.statute.mesh.model.tie
import data.statute.mesh.model.waves

_notice_days := 14

_soak_business_days := 6

# METADATA
# description: What the standing stage published.
this := input.values[0]

# METADATA
# description: What its organization's stage published.
organization := data.facts["mesh.gates"][this.organization][0]

# METADATA
# description: Whether nothing is left to modernize.
done if this.phase in waves.done

# METADATA
# description: Whether one of its clusters is stalled.
stalled if {
	some cluster in this.clusters
	cluster.phase == "Stalled"
}

# METADATA
# description: The condition by which Google declines to start the fleet.
trigger_required := conditions.first(this.conditions, codes.needs_trigger) if {
	this.driver == "GoogleDriven"
	not done
}

# METADATA
# description: The earlier-wave fleets that have not reached Soaking.
held_up_by := waves.holding_up(this, organization.unsoaked)

# METADATA
# description: The last day of the month in which it is found ready.
notice_by := calendar.day_of(year, month + 1, 0) if {
	this.driver == "GoogleDriven"
	this.phase == "NotStarted"
	_schedulable
	[year, month, _] := calendar.date_of(_ready)
}

_schedulable if organization.gate == "Open"

_schedulable if {
	this.standalone
	this.compatibility == "Compatible"
}

_ready := day if {
	day := calendar.parse_day(data.params.mesh.readyAt)
} else := calendar.today

# METADATA
# description: The first day on which Google may begin.
# scope: document
earliest_start := business.day_after(notice_by, 1) + _notice_days

earliest_start := conditions.announced(this.conditions, "MODERNIZATION_WILL_BE_SCHEDULED") if {
	this.driver == "GoogleDriven"
	this.phase == "Queued"
}

# METADATA
# description: The first day on which Google may remove ISTIOD.
earliest_finalization := business.day_after(calendar.day_at(calendar.since(this.name)), _soak_business_days) if {
	this.phase == "Soaking"
}

_under_way if this.phase in {"Modernizing", "Soaking"}

# METADATA
# description: Whether and how it can go back to ISTIOD.
# scope: document
default rollback := "SelfService"

rollback := "Impossible" if {
	this.phase == "Finalized"
} else := "InProgress" if {
	this.phase == "RollingBack"
} else := "NotApplicable" if {
	not _under_way
} else := "InProgress" if {
	this.strategy == "DEFERRED"
} else := "ViaSupport" if {
	this.driver == "GoogleDriven"
}

# METADATA
# description: What the operator should do now.
next_action := _when_done if {
	done
} else := "AwaitRollback" if {
	rollback == "InProgress"
} else := _when_stalled if {
	stalled
} else := "RestartWorkloads" if {
	_restart_due
} else := "FixGaps" if {
	this.compatibility == "Incompatible"
} else := "Monitor" if {
	_under_way
} else := _before_start

default _when_done := "None"

_when_done := "RestartWorkloads" if {
	some cluster in this.clusters
	count(cluster.restarts) > 0
}

default _when_stalled := "Investigate"

_when_stalled := "FixGaps" if {
	this.compatibility == "Incompatible"
} else := "ContactSupport" if {
	some cluster in this.clusters
	stall.too_long(cluster, this)
}

_restart_due if {
	some cluster in this.clusters
	cluster.phase == "AwaitingRestart"
}

_restart_due if {
	some cluster in this.clusters
	cluster.phase == "Completed"
	count(cluster.restarts) > 0
}

default _before_start := "Wait"

_before_start := "FixGaps" if {
	count(tie.broken_in("")) > 0
} else := "AwaitChecks" if {
	this.compatibility == "Unknown"
	this.validation
} else := "EnableChecks" if {
	this.compatibility == "Unknown"
} else := "Trigger" if {
	this.driver == "Deferred"
} else := "Trigger" if {
	trigger_required
} else := "UnblockOrganization" if {
	this.driver == "GoogleDriven"
	this.phase == "NotStarted"
	organization.gate in {"Blocked", "Unknown"}
}

# METADATA
# description: The gcloud command that sets a flag on a fleet.
update(name, flag) := sprintf("gcloud alpha container fleet mesh update %s --project %s", [flag, name])
