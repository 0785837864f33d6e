# METADATA
# description: Names the objects that an operator will create for its resource.
package statute.core.stage.maker

import data.statute.core.makers
import data.statute.core.reference
import data.statute.lib.kube

facts contains {"index": "core.generated", "key": reference.id(made), "value": _maker} if some made in _made

facts contains {"index": "core.generated_names", "key": key, "value": made.name} if {
	some made in _made
	key := concat("/", [made.kind, made.namespace])
}

facts contains {"index": "core.generated_namesakes", "key": key, "value": place} if {
	some made in _made
	key := concat("/", [made.kind, made.name])
	place := {"namespace": made.namespace, "assumed": reference.namespace_assumed(input)}
}

_made contains {"kind": row.kind, "namespace": data.subject.namespace, "name": _name(row)} if {
	some row in makers.table[data.subject.kind]
}

_name(row) := written if {
	written := object.get(input, row.name_at, null)
	is_string(written)
	written != ""
} else := concat("", [data.subject.name, row.suffix])

_maker := {
	"kind": data.subject.kind,
	"namespace": data.subject.namespace,
	"name": data.subject.name,
	"observed": _observed,
}

default _observed := false

_observed if kube.observed(input)
