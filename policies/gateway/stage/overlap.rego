# METADATA
# description: A route that takes the same requests as another.
package statute.gateway.stage.overlap

import data.statute.core.reference
import data.statute.gateway.model.attachment
import data.statute.gateway.model.condition
import data.statute.gateway.model.route_rules
import data.statute.gateway.profile
import data.statute.lib.words

_overlaps := data.facts["gateway.overlaps"][data.subject.id]

status := {"parents": [object.union(parent, {"conditions": array.concat(parent.conditions, _added(i))}) |
	some i, parent in data.computed[data.subject.id].status.parents
]}

_added(i) := [condition.holds("RouteRulesOverlap", message) |
	entry := attachment.entries[i]
	profile.table[entry.parent.profile].marks_overlap
	route_rules.is_http
	others := {reference.label(reference.from_id(each.other)) | some each in _overlaps; each.parent == entry.index}
	others != set()
	message := sprintf("Has a match that is identical to one of %s", [words.some_of(others)])
]

# METADATA
# description: The overlaps in which another route gets the requests.
lost contains overlap if {
	some overlap in _overlaps
	not overlap.wins
}
