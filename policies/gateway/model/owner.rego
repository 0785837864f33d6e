# METADATA
# description: The Gateway or ListenerSet that is the subject, once routes have attached to its listeners.
package statute.gateway.model.owner

import data.statute.gateway.model.attached_routes
import data.statute.gateway.model.condition
import data.statute.gateway.profile

parent := data.facts["gateway.parents"][data.subject.id][0]

verdict := data.facts["gateway.owners"][data.subject.id][0]

found contains fault if some fault in verdict.faults

listener_statuses := [status |
	some listener in verdict.listeners
	status := {
		"name": listener.name,
		"supportedKinds": [{"group": "gateway.networking.k8s.io", "kind": kind} | some kind in listener.kinds],
		"attachedRoutes": attached_routes.total(listener.key),
		"conditions": listener.conditions,
	}
]

# METADATA
# description: The Accepted condition that an owner with an id gets from its listeners.
accepted(id) := condition.holds("Accepted", "Every listener is accepted") if {
	_refused(id) == []
} else := condition.holds_for("Accepted", _partly_valid(id), _refusal(id)) if {
	count(_refused(id)) < count(_listeners(id))
} else := condition.fails("Accepted", "ListenersNotValid", _refusal(id))

# METADATA
# description: Whether an owner has a listener that would be sent to the proxy.
has_valid_listener(id) if _listeners(id)[_].valid

_listeners(id) := data.facts["gateway.owners"][id][0].listeners

_behaviours(id) := profile.table[data.facts["gateway.parents"][id][0].profile]

_partly_valid(id) := _behaviours(id).partly_valid_set if {
	startswith(id, "gateway.networking.k8s.io/ListenerSet/")
} else := "ListenersNotValid"

_refusal(id) := sprintf("Not valid: %s", [concat(", ", _refused(id))])

_refused(id) := [listener.name |
	counted := _behaviours(id).owner_counts
	some listener in _listeners(id)
	not _is(counted, listener)
]

_is("valid", listener) if listener.valid

_is("accepted", listener) if {
	some written in listener.conditions
	[written.type, written.status] == ["Accepted", "True"]
}
