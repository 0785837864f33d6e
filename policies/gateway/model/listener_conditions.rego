# METADATA
# description: A listener's conditions, from its faults, its conflicts and the profile.
package statute.gateway.model.listener_conditions

import data.statute.gateway.model.class
import data.statute.gateway.model.condition
import data.statute.gateway.model.conflicts
import data.statute.gateway.model.tls_overlap
import data.statute.gateway.model.wording

# METADATA
# description: Whether the listener would be sent to the proxy.
valid(listener) if {
	listener.sound
	not conflicts.lost[listener.key]
} else := false

# METADATA
# description: The conditions, sorted by type. Of two of one type, the later wins.
of(listener) := [_as_written(listener, found) | some found in by_type] if {
	by_type := object.union_n([{found.type: found} |
		some layer in [
			[condition.resolved],
			_remaining(listener),
			[_no_conflicts | _says_no_conflicts(listener)],
			[object.union(set, {"message": wording.message(fault)}) | some fault in listener.faults; some set in fault.sets],
			[condition.for_all("Conflicted", "True", [conflicts.lost[listener.key]]) | conflicts.lost[listener.key]],
			[condition.for_all("OverlappingTLSConfig", "True", [fault]) | fault := tls_overlap.found[listener.key]],
		]
		some found in layer
	])
}

_accepted := condition.holds("Accepted", "The listener is accepted")

_not_programmed := condition.fails("Programmed", "Invalid", _invalid)

_invalid := "The listener is invalid"

_no_conflicts := condition.fails("Conflicted", "NoConflicts", "No other listener conflicts with it")

_remaining(listener) := [_accepted, condition.holds("Programmed", "The listener would be sent to the proxy")] if {
	valid(listener)
} else := [condition.for_all(type, "False", [lost]) | some type in ["Accepted", "Programmed"]] if {
	lost := conflicts.lost[listener.key]
	_blames_conflict(listener, lost)
} else := [_accepted, _not_programmed] if {
	reasons := {set.reason | some fault in listener.faults; not fault.harmless; some set in fault.sets}
	reasons == {"InvalidCertificateRef"}
} else := {
	"": [_not_programmed],
	"False": [condition.fails("Accepted", "Invalid", _invalid), _not_programmed],
	"True": [_accepted, _not_programmed],
}[class.behaviours.invalid_listener_accepted]

_blames_conflict(_, _) if not class.behaviours.conflicts_only_in_sets

_blames_conflict(listener, lost) if {
	not listener.own
	lost.what != "port"
}

_says_no_conflicts(_) if not class.behaviours.conflicts_only_in_sets

_says_no_conflicts(listener) if {
	not listener.own
	valid(listener)
}

_as_written(listener, found) := object.union(found, {"reason": class.behaviours.invalid_in_set}) if {
	not listener.own
	found.reason == "Invalid"
} else := found
