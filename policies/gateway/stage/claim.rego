# METADATA
# description: Routes that take the same requests on one listener. The first, as a rule the oldest, gets them.
package statute.gateway.stage.claim

facts contains {"index": "gateway.overlaps", "key": claim.id, "value": overlap} if {
	some claim in input.values
	overlap := {"parent": claim.parent, "at": claim.at, "other": _other(claim.id), "wins": claim.id == _winner}
}

_winner := input.values[0].id

_other(id) := _winner if {
	id != _winner
} else := [claim.id | some claim in input.values; claim.id != id][0]
