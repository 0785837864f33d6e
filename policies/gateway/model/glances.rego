# METADATA
# description: Statuses in a few words.
package statute.gateway.model.glances

import data.statute.gateway.model.condition
import data.statute.gateway.model.faults

# METADATA
# description: The unhealthy conditions in brief, or the words for when there are none.
text(conditions, healthy) := healthy if {
	_unhealthy(conditions) == set()
} else := concat(", ", _unhealthy(conditions))

# METADATA
# description: |
#   The status takes a missing object to be certainly missing, so it is bad only if one of its faults is an error.
health(conditions, found) := "bad" if {
	found[_].rule in {"no-ready-endpoints", "proxy-unavailable"}
} else := "ok" if {
	_unhealthy(conditions) == set()
} else := "warn" if {
	count(found) > 0
	every fault in found {
		not faults.is_error(fault)
	}
} else := "bad"

# METADATA
# description: The words for a route with healthy conditions, which say nothing of readiness.
attached(found) := "attached, but a backend has no ready endpoints" if {
	found[_].rule == "no-ready-endpoints"
} else := "attached"

# METADATA
# description: A route with no entry for any parent.
unattached(found) := {"text": "its parent is no Gateway, so it was not checked", "health": "unknown"} if {
	{fault.rule | some fault in found} == {"not-modelled"}
} else := {"text": _reported_text(written), "health": _reported_health(written), "lacks": lacking} if {
	not data.params.complete
	written := [each | some entry in input.status.parents; some each in entry.conditions]
	lacking := sort({fault.target.kind | some fault in found; fault.rule == "parent-not-found"; fault.unverified})
	written != []
	lacking != []
} else := {"text": "attached to nothing", "health": "warn"}

_reported_text(written) := concat(" ", ["its parent is not in the input; it reports", text(written, "no failure")])

_reported_health(written) := {true: "unknown", false: "warn"}[_unhealthy(written) == set()]

_unhealthy(conditions) := {condition.brief(each) | some each in conditions; condition.unhealthy(each)}

# METADATA
# description: A Gateway or ListenerSet with a line for each listener.
owner(status, found, healthy) := {"text": "uses what only its controller can check", "health": "unknown"} if {
	_unhealthy(status.conditions) != set()
	{object.get(fault, "rule", "") | some fault in found} == {"not-modelled"}
} else := {
	"text": text(status.conditions, healthy),
	"health": health(array.concat(status.conditions, nested), found),
	"details": [line |
		some listener in status.listeners
		line := sprintf("listener %s: %s", [listener.name, text(listener.conditions, _routes(listener.attachedRoutes))])
	],
} if {
	nested := [each | some listener in status.listeners; some each in listener.conditions]
}

_routes(number) := "1 route" if {
	number == 1
} else := sprintf("%d routes", [number])

# METADATA
# description: A policy by its ancestors.
policy(status, found) := {"text": "applies to nothing", "health": "warn"} if {
	status.ancestors == []
} else := {"text": text(conditions, "accepted"), "health": health(conditions, found)} if {
	conditions := [each | some ancestor in status.ancestors; some each in ancestor.conditions]
}
