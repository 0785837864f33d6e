# METADATA
# description: Routes that take the same requests on one listener. The first, as a rule the oldest, gets them.
package statute.gateway.stage.claim

facts contains {"index": "gateway.overlaps", "key": id, "value": overlap} if {
	some [_, at, id, parent] in input.values
	overlap := {"parent": parent, "at": at, "other": _other(id), "wins": id == _claimants[0]}
}

_claimants := [id | some [_, _, id, _] in input.values]

_other(id) := _claimants[0] if {
	id != _claimants[0]
} else := [other | some other in _claimants; other != id][0]
