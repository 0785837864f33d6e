# METADATA
# description: Turns documents into the subjects of stages, as the engine does.
package pipeline.documents

import data.statute.lib.kube
import data.statute.lib.value

import data.statute.lib.group

# METADATA
# description: |
#   One entry for each object, by id. The input has `namespace`, and `documents`
#   in reading order, each with `file`, `contents` and `inventory`.
entries := {id: _survivor(copies) | some id, copies in group.by_key(_keyed)}

_keyed := [[entry.subject.id, entry] |
	some sequence, document in input.documents
	some entry in _entries_in(document, sequence)
]

_entries_in(document, sequence) := [_entry(document, subject, obj, {})] if {
	_is_object(document.contents)

	kind := kube.kind_of(document.contents)
	obj := _with_namespace(document.contents, kind)
	subject := [kind, value.text(obj.metadata, "namespace"), _name(obj.metadata, sequence)]
} else := [_entry(document, subject, part, object.filter(claim, ["context"])) |
	contents := document.contents
	claims := _claims with input as contents

	some i, [path, claim] in sort(claims)
	subject := [claim.kind, "", sprintf("%09d.%09d", [sequence, i])]
	part := object.get(contents, path, null)
]

_claims contains [claim.path, claim] if {
	some claim
	data.statute[_].recognised[claim]
}

_entry(document, [kind, namespace, name], obj, extra) := {
	"file": document.file,
	"object": obj,
	"subject": object.union(extra, {
		"id": kube.id(kind, namespace, name),
		"kind": kind,
		"namespace": namespace,
		"name": name,
		"inventory": document.inventory,
		"replaces": [],
	}),
}

_is_object(contents) if {
	value.text(contents, "apiVersion") != ""
	value.text(contents, "kind") != ""
	contents.metadata != null
}

_name(metadata, sequence) := metadata.name if {
	value.text(metadata, "name") != ""
} else := sprintf("%s#%09d", [value.text(metadata, "generateName"), sequence])

_with_namespace(obj, kind) := json.remove(obj, ["metadata/namespace"]) if {
	_cluster_scoped(kind)
} else := obj if {
	value.text(obj.metadata, "namespace") != ""
} else := obj if {
	# An API server would have written the namespace, if the kind had one.
	value.text(obj.metadata, "resourceVersion") != ""
} else := object.union(obj, {"metadata": {"namespace": input.namespace, "namespaceAssumed": true}})

_cluster_scoped(kind) if {
	glob.match(data.statute[_].cluster_scoped[_], ["/"], kind)
}

_cluster_scoped(kind) if kind in _defined_as_cluster_scoped

_defined_as_cluster_scoped contains concat("/", [crd.spec.group, crd.spec.names.kind]) if {
	some document in input.documents
	crd := document.contents
	crd.kind == "CustomResourceDefinition"
	crd.spec.scope == "Cluster"
}

# The last copy wins, but inventory never replaces what is being checked.
_survivor(copies) := copies[0] if {
	count(copies) == 1
} else := _last([copy | some copy in copies; not copy.subject.inventory]) if {
	some copy in copies
	not copy.subject.inventory
} else := _last(copies)

_last(copies) := object.union(copies[count(copies) - 1], {"subject": {"replaces": replaces}}) if {
	replaces := [{"file": copy.file} |
		some i, copy in copies
		_content(copy) != _content(copies[i + 1])
	]
}

_content(entry) := json.remove(entry.object, ["metadata/namespaceAssumed"])
