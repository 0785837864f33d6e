# METADATA
# description: Reads the rows of makers.table for the resource that is the subject.
package statute.core.made

import data.statute.core.makers
import data.statute.core.near_miss
import data.statute.core.reference
import data.statute.lib.kube
import data.statute.lib.value

facts contains {"index": "core.generated", "key": reference.id(made), "value": maker} if {
	some made in _objects
	maker := object.union(_maker, object.filter(made, ["keys"]))
}

facts contains {"index": "core.names", "key": key, "value": made.name} if {
	some made in _objects
	key := near_miss.key(made.kind, made.namespace, made.name)
}

facts contains {"index": "core.generated_namesakes", "key": key, "value": place} if {
	some made in _objects
	made.namespace != "*"
	key := concat("/", [made.kind, made.name])
	place := {"namespace": made.namespace, "assumed": reference.namespace_assumed(input)}
}

_rows := data.params.core.makers[data.subject.kind] if {
	data.params.core.makers[data.subject.kind]
} else := makers.table[data.subject.kind]

_objects contains object.union(made, {"keys": keys | keys := _keys(row, scope)}) if {
	some row in _rows
	_is_asked_for(row)
	some scope in _scopes(row)
	_holds(row, scope)
	some pattern in row.names
	made := {"kind": row.kind, "namespace": _namespace(row), "name": _filled(pattern, scope)}
}

_is_asked_for(row) if {
	not row.annotated
} else if {
	some annotation in row.annotated
	input.metadata.annotations[annotation]
}

# What a row's fields are looked up in: the resource's spec and name, and with `each` one `item` and its `key`.
_scopes(row) := [object.union(_whole, {"item": item, "key": replace(sprintf("%v", [key]), "_", "-")}) |
	some key, item in _at(_whole, row.each)
] if {
	row.each
} else := [_whole]

_whole := {"name": data.subject.name, "spec": value.map(input, "spec")}

_holds(row, scope) if {
	not row["if"]
} else if {
	_is_set(scope, row["if"])
}

_at(scope, field) := object.get(scope, split(field, "."), null)

_is_set(scope, field) if not _at(scope, field) in {null, false, "", [], {}}

_namespace(row) := "*" if {
	row.everywhere
} else := "*" if {
	_is_replicated
} else := data.subject.namespace

_is_replicated if {
	some path in [["secretTemplate"], ["template", "metadata"], ["target", "template", "metadata"]]
	some annotation, _ in object.get(_whole.spec, array.concat(path, ["annotations"]), {})
	strings.any_prefix_match(annotation, ["kubed.appscode.com/", "reflector.v1.k8s.", "replicator.v1.mittwald.de/"])
}

# Each {a|b} becomes the first of those fields that is set. Undefined if none is.
_filled(pattern, scope) := strings.replace_n(texts, pattern) if {
	holes := {hole | some hole in regex.find_n(`\{[^}]*\}`, pattern, -1)}
	texts := {hole: [text | some field in split(trim(hole, "{}"), "|"); text := _text_at(scope, field)][0] |
		some hole in holes
	}
	count(texts) == count(holes)
}

_text_at(scope, field) := text if {
	text := _at(scope, field)
	is_string(text)
	text != ""
}

# Undefined if they are not all known.
_keys(row, scope) := sort(keys) if {
	every field in value.list(row, "moreKeysIf") {
		not _is_set(scope, field)
	}
	keys := {key | some key in row.keys} | {key |
		some field in _key_fields(row, scope)
		some key in _keys_at(scope, field)
	}
	keys != set()
}

# An ExternalSecret's template takes the place of the keys that it fetches, unless it is merged with them.
_key_fields(row, scope) := ["spec.target.template.data"] if {
	data.subject.kind == "external-secrets.io/ExternalSecret"
	_is_set(scope, "spec.target.template.data")
	_at(scope, "spec.target.template.mergePolicy") != "Merge"
} else := value.list(row, "keysFrom")

# The keys of a map, or else one field of each item of a list.
_keys_at(scope, field) := object.keys(found) if {
	found := _at(scope, field)
	is_object(found)
} else := keys if {
	list := regex.replace(field, `\.[^.]*$`, "")
	last := substring(field, count(list) + 1, -1)
	keys := {value.text(item, last) | some item in _at(scope, list)} - {""}
}

_maker := {
	"kind": data.subject.kind,
	"namespace": data.subject.namespace,
	"name": data.subject.name,
	"observed": _observed,
}

default _observed := false

_observed if kube.observed(input)
