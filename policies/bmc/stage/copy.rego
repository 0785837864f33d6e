# METADATA
# description: Brings each shape that Azure prints to one record, filed under the machine's id.
package statute.bmc.stage.copy

import data.statute.bmc.model.record
import data.statute.lib.value

# The list sorts by its first two members: inventory first, then reading order.
facts contains {"index": "bmc.copies", "key": _key, "value": [_evaluated, data.subject.id, _record]}

_id := value.text(input, "id")

_key := lower(_id) if {
	_id != ""
} else := data.subject.id

default _evaluated := false

_evaluated if not data.subject.inventory

_record := object.union(record.at(input, _base), {
	"name": _name,
	"id": _id,
	"origin": data.subject.id,
	"inventory": data.subject.inventory,
	"projection": value.text(input, "type") == "",
	"more_pages": object.get(data.subject, ["context", "more_pages"], false),
})

default _base := []

_base := ["properties"] if {
	is_object(input.properties)
	not input.cordonStatus
}

default _name := "(unnamed)"

_name := input.name if {
	value.text(input, "name") != ""
} else := record.last_segment(_id) if {
	_id != ""
}
