# METADATA
# description: For `statute wait`, whether everything that a source or a Bundle deploys is ready.
package statute.fleet.question.progress

answer := {"waiting": _waiting, "waits_on": _under_way, "parts": _troubled} if {
	startswith(input.kind, "fleet.cattle.io/")
}

_under_way := [
	"fleet/modified",
	"fleet/not-ready",
	"fleet/out-of-sync",
	"fleet/pending",
	"fleet/reported-failure",
	"fleet/sync-unfinished",
	"fleet/wait-applied",
	"fleet/wait-check-in",
	"fleet/waiting-for-dependency",
]

_troubled := [entry[1].id | some entry in data.facts["fleet.troubled"][input.id]]

default _waiting := ""

# Fleet's own count may be behind its BundleDeployments, or ahead of them.
_waiting := [sprintf("%v of %v deployments are ready", [ready, status.summary.desiredReady]) |
	some status in _statuses
	ready := object.get(status.summary, "ready", 0)
	ready < status.summary.desiredReady
][0]

_statuses contains data.computed[input.id].status

_statuses contains data.objects[input.kind][input.namespace][input.name].status
