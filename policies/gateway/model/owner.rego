# METADATA
# description: The Gateway or ListenerSet that is the subject, once routes have attached to its listeners.
package statute.gateway.model.owner

import data.statute.gateway.model.condition
import data.statute.gateway.model.tallies

parent := data.facts["gateway.parents"][data.subject.id][0]

_verdict := data.facts["gateway.owners"][data.subject.id][0]

problems contains problem if some problem in _verdict.problems

listeners := [status |
	some listener in _verdict.listeners
	status := {
		"name": listener.name,
		"supportedKinds": [{"group": "gateway.networking.k8s.io", "kind": kind} | some kind in listener.kinds],
		"attachedRoutes": tallies.total(listener.key),
		"conditions": listener.conditions,
	}
]

# METADATA
# description: The Accepted condition that an owner with an id gets from its listeners.
accepted(id) := condition.holds("Accepted", "Every listener is accepted") if {
	refused(id, "Accepted") == []
} else := condition.holds_for("Accepted", "ListenersNotValid", _refusal(id)) if {
	has_listener(id, "Accepted")
} else := condition.fails("Accepted", "ListenersNotValid", _refusal(id))

_refusal(id) := sprintf("Not valid: %s", [concat(", ", refused(id, "Accepted"))])

# METADATA
# description: The names of an owner's listeners for which a condition is not true.
refused(id, type) := [listener.name |
	some listener in data.facts["gateway.owners"][id][0].listeners
	not _holds(listener, type)
]

# METADATA
# description: Whether a condition is true for one of an owner's listeners.
has_listener(id, type) if {
	some listener in data.facts["gateway.owners"][id][0].listeners
	_holds(listener, type)
}

_holds(listener, type) if {
	some found in listener.conditions
	found.type == type
	found.status == "True"
}
