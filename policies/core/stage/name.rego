# METADATA
# description: Lets a reference that misses find what else has that name.
package statute.core.stage.name

import data.statute.core.labelled
import data.statute.core.makers
import data.statute.core.near_miss

facts := _by_name if {
	_is_plain
} else := array.flatten([
	_by_name,
	[_operator_resource | _is_operators],
	[{"index": "core.own_makers", "key": data.subject.id, "value": true} | _has_only_own_rows],
])

_by_name := array.concat(
	[
		{"index": "core.names", "key": near_miss.key(kind, data.subject.namespace, name), "value": name},
		{"index": "core.namesakes", "key": concat("/", [kind, name]), "value": _place},
	],
	labelled.facts,
) if {
	kind := data.subject.kind
	name := data.subject.name
}

_is_plain if {
	not _is_operators
	not _has_only_own_rows
}

_place := {"namespace": data.subject.namespace, "assumed": _assumed}

default _assumed := false

_assumed if {
	input.metadata.namespaceAssumed
	not data.params.namespace_given
}

_operator_resource := {
	"index": "core.operator_resources",
	"key": concat("/", [data.subject.namespace, data.subject.name]),
	"value": data.subject.kind,
}

_is_operators if {
	not _has_only_own_rows
	contains(data.subject.kind, ".")
	every pattern in makers.inert {
		not glob.match(pattern, ["/"], data.subject.kind)
	}
}

_has_only_own_rows if {
	kind := data.subject.kind
	data.params.core.makers[kind]
	not makers.table[kind]
}
