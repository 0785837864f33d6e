# METADATA
# description: Of two objects that want the same thing, the older gets it.
package statute.gateway.model.age

import data.statute.lib.value

# METADATA
# description: Sorts the oldest first, and objects that were never created last; then by namespace and name.
of(obj) := [
	_created(value.text(obj.metadata, "creationTimestamp")),
	value.text(obj.metadata, "namespace"),
	value.text(obj.metadata, "name"),
]

# METADATA
# description: The age of the subject, whose name differs from its object's if that is generated.
of_subject := [_subject_created, data.subject.namespace, data.subject.name]

# METADATA
# description: |
#   The subject as the value of a fact. Objects sort by their first key, so such values are listed oldest first.
subject := object.union(object.filter(data.subject, ["id", "kind", "namespace", "name"]), {"age": of_subject})

default _subject_created := "never"

_subject_created := _created(input.metadata.creationTimestamp)

_created(timestamp) := time.parse_rfc3339_ns(timestamp) if {
	is_number(time.parse_rfc3339_ns(timestamp))
} else := "never"
