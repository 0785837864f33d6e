# METADATA
# description: Lets a reference that misses find what else has that name.
package statute.core.stage.name

import data.statute.core.labelled
import data.statute.core.makers
import data.statute.core.near_miss

facts := array.concat(_by_name, labelled.facts(data.subject, input))

_by_name := [_name, _namesake, {"index": "core.own_makers", "key": data.subject.id, "value": true}] if {
	_has_only_own_rows
} else := [_name, _namesake] if {
	not _may_create(data.subject.kind)
} else := [_name, _namesake, _operator_resource]

_name := {
	"index": "core.names",
	"key": near_miss.key(data.subject.kind, data.subject.namespace, data.subject.name),
	"value": data.subject.name,
}

_namesake := {
	"index": "core.namesakes",
	"key": concat("/", [data.subject.kind, data.subject.name]),
	"value": {"namespace": data.subject.namespace, "assumed": _assumed},
}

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

_may_create(kind) if {
	contains(kind, ".")
	every pattern in makers.inert {
		not glob.match(pattern, ["/"], kind)
	}
}

_has_only_own_rows if {
	kind := data.subject.kind
	data.params.core.makers[kind]
	not makers.table[kind]
}
