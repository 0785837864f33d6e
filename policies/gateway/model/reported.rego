# METADATA
# description: Pairs each part of the subject's computed status with what its controller reported there.
package statute.gateway.model.reported

import data.statute.core.reference
import data.statute.lib.value

_computed := data.computed[data.subject.id].status

_reported := value.map(input, "status")

# METADATA
# description: Each has a `key`, a `place` for people, and the `computed` and `reported` conditions.
# scope: document
default parts := []

parts := array.flatten([_own, _listeners, _entries, _unseen_parents]) if not lacks_class

# METADATA
# description: Whether the subject is a Gateway or ListenerSet that certainly has no class, and so no controller.
lacks_class if _is_classless(data.facts["gateway.parents"][data.subject.id][0].controller)

_is_classless(writer) if {
	not writer.controllerName
	data.params.complete
	not reference.unknown("gateway.networking.k8s.io/GatewayClass")
}

_part(key, place, computed, found) := {
	"key": key,
	"place": place,
	"computed": computed,
	"reported": [object.union(written, {"path": array.concat(path, ["conditions", i])}) |
		some [path, holder] in found
		some i, written in value.list(holder, "conditions")
		is_string(written.type)
		is_string(written.status)
	],
}

_own := [_part("", concat(" ", ["the", input.kind]), own, [[["status"], _reported]]) | own := _computed.conditions]

_listeners := [_part(listener.name, concat(" ", ["listener", listener.name]), listener.conditions, found) |
	some listener in _computed.listeners
	found := [[["status", "listeners", i], written] |
		some i, written in value.list(_reported, "listeners")
		written.name == listener.name
	]
]

_lists := {"parents": "parentRef", "ancestors": "ancestorRef"}

_entries := [_part(_key(entry[key]), _place(entry[key]), entry.conditions, found) |
	some list, key in _lists
	some entry in _computed[list]
	not _is_classless(entry)
	found := [[["status", list, i], written] |
		some i, written in value.list(_reported, list)
		_identity(written[key]) == _identity(entry[key])
		_by_its_controller(written, entry)
	]
]

_by_its_controller(written, entry) if written.controllerName == entry.controllerName

_by_its_controller(_, entry) if not entry.controllerName

# A dump of routes alone has no parents to compute a status from, but what they reported still counts.
_unseen_parents := [_part(_key(ref), _place(ref), [], found) |
	not data.params.complete
	some ref in input.spec.parentRefs
	reference.absent(_target(ref))

	found := [[["status", "parents", i], written] |
		some i, written in value.list(_reported, "parents")
		_identity(written.parentRef) == _identity(ref)
	]
]

_target(ref) := reference.target(ref, input, "gateway.networking.k8s.io/Gateway")

# Controllers differ in how much of a route's parentRef they copy into a BackendTLSPolicy's status.
_identity(ref) := [_target(ref).id] if {
	input.kind == "BackendTLSPolicy"
} else := [_target(ref).id, value.text(ref, "sectionName"), [ref.port | ref.port != null]]

_key(ref) := concat(" ", [sprintf("%v", [part]) | some part in array.flatten(_identity(ref)); part != ""])

_place(ref) := reference.label(_target(ref)) if {
	value.text(ref, "sectionName") == ""
} else := sprintf("listener %s of %s", [ref.sectionName, reference.label(_target(ref))])
