# METADATA
# description: Why the route that is the input is not served on the listener that took a request.
package statute.gateway.trace.absence

import data.statute.gateway.model.attachment
import data.statute.gateway.model.route_status
import data.statute.lib.words

# METADATA
# description: |
#   The `text` and `path` of the reason, and whether it is a `fault` or may be meant.
#   It is undefined for a route that has nothing to do with the request.
of(chosen, host) := {"text": text, "path": ["spec", "parentRefs", entry.index], "fault": true} if {
	[entry, accepted] := [[candidate, found] |
		some candidate in _entries(chosen)
		found := route_status.conditions(candidate)[0]
		found.status == "False"
	][0]
	text := sprintf("is not accepted: %s", [accepted.message])
} else := {"text": text, "path": ["spec", "parentRefs", _entries(chosen)[0].index], "fault": false} if {
	reached := [each.listener | some entry in _entries(chosen); some each in entry.reached]
	_could_be_meant(reached, chosen)
	text := sprintf("is attached to listener %s, but listener %s takes this request", [
		words.some_of({offer.name | some offer in reached}),
		chosen.name,
	])
} else := {"text": "is not attached to this Gateway", "path": ["spec", "parentRefs"], "fault": fault} if {
	host in attachment.hostnames
	fault := attachment.entries == []
}

_entries(chosen) := [entry | some entry in attachment.entries; entry.parent.gateway == chosen.owner.gateway]

# A route for every host on another port, such as a redirect to HTTPS, is where it belongs.
_could_be_meant(reached, _) if {
	reached != []
	attachment.hostnames != []
}

_could_be_meant(reached, chosen) if reached[_].port == chosen.port
