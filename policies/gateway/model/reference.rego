# METADATA
# description: What a reference points at, whether that is there, and whether a ReferenceGrant allows it.
package statute.gateway.model.reference

import data.statute.lib.kube
import data.statute.lib.value

# METADATA
# description: |
#   The target of a reference, with the defaults of the API server; `usual` is the default GROUP/Kind.
#   It is `assumed` if its namespace is the referrer's, and that was only assumed.
target(ref, referrer, usual) := {
	"kind": kind,
	"namespace": namespace,
	"name": name,
	"id": kube.id(kind, namespace, name),
	"assumed": [value.text(ref, "namespace"), object.get(referrer.metadata, "namespaceAssumed", false)] == ["", true],
} if {
	kind := _kind([group | group := ref.group], [written | written := ref.kind], usual)
	namespace := _namespace(ref, referrer, kind)
	name := value.text(ref, "name")
}

# Each list holds what was written, if anything. Without the name, this is worked out once for many references.
_kind(groups, kinds, usual) := concat("/", [_text_or(groups, usual_group), _text_or(kinds, usual_kind)]) if {
	[usual_group, usual_kind] := split(usual, "/")
}

_text_or(written, otherwise) := [text | some text in array.concat(written, [otherwise]); is_string(text)][0]

_namespace(ref, referrer, kind) := "" if {
	kind in data.statute.gateway.cluster_scoped
} else := ref.namespace if {
	value.text(ref, "namespace") != ""
} else := value.text(referrer.metadata, "namespace")

# METADATA
# description: An object as a target.
to(obj) := {"kind": kind, "namespace": namespace, "name": name, "id": kube.id(kind, namespace, name)} if {
	kind := kube.kind_of(obj)
	namespace := value.text(obj.metadata, "namespace")
	name := value.text(obj.metadata, "name")
}

# METADATA
# description: The object that a target names.
resolve(named) := data.objects[named.kind][named.namespace][named.name]

# METADATA
# description: Whether a kind was not read, so that the absence of one proves nothing.
# scope: document
unknown(kind) if kind in data.params.unknown_kinds

unknown(kind) if {
	data.params.cluster
	not kind in data.statute.gateway.reads
}

# METADATA
# description: Whether a target is not there, although its kind was read.
absent(named) if {
	not resolve(named)
	not unknown(named.kind)
}

# METADATA
# description: A target for people, as in "Service shop/web".
label(named) := sprintf("%s %s", [short_kind(named.kind), trim_prefix(place, "/")]) if {
	place := concat("/", [named.namespace, named.name])
}

# METADATA
# description: The Kind of a GROUP/Kind.
short_kind(kind) := regex.replace(kind, `^[^/]*/`, "")

# METADATA
# description: The one of some Gateway API kinds that a GROUP/Kind misses by its case, or by a slip in its group.
meant(kind, kinds) := min({other |
	not kind in kinds
	regex.match(`^(gateway\.networking\.k8s\.io(/v\w+)?|networking\.k8s\.io|core)?/[^/]*$`, kind)
	some other in kinds
	lower(regex.replace(kind, `.*/`, "")) == lower(short_kind(other))
})

# METADATA
# description: The problem of a reference at a path whose GROUP/Kind stands for the one that was `meant`.
misspelt(kind, intended, path, cause) := {
	"cause": cause,
	"severity": "error",
	"path": array.concat(path, [{true: "kind", false: "group"}[kind == concat("/", [group, written])]]),
	"message": sprintf("there is no kind %s in group %q", [written, trim_suffix(kind, concat("", ["/", written]))]),
	"fix": sprintf("write group: %s and kind: %s", [group, name]),
} if {
	[group, name] := _group_and_kind(intended)
	written := regex.replace(kind, `.*/`, "")
}

# METADATA
# description: The key under which a grant's `to` names are published.
grant_key(from_kind, from_namespace, to_kind, to_namespace) := concat(" ", [
	from_kind, from_namespace,
	to_kind, to_namespace,
])

# METADATA
# description: Whether the referrer may point at the target.
# scope: document
granted(referrer, named) if named.namespace in {"", referrer.metadata.namespace}

granted(referrer, named) if {
	key := grant_key(kube.kind_of(referrer), referrer.metadata.namespace, named.kind, named.namespace)
	some name in data.facts["gateway.grants"][key]
	name in {"", named.name}
}

granted(_, _) if unknown("gateway.networking.k8s.io/ReferenceGrant")

# METADATA
# description: The problem of a reference at a path that no grant allows.
not_granted(referrer, named, path) := {
	"cause": "ref-not-permitted",
	"reason": "RefNotPermitted",
	"path": array.concat(path, ["namespace"]),
	"message": sprintf("no ReferenceGrant lets this %s refer to %s", [referrer.kind, label(named)]),
	"fix": concat("", [fix, doubt]),
	"severity": {true: "error", false: "warning"}[doubt == ""],
	"doubtful": data.params.complete == false,
	"compared": [grant.spec | some grant in data.objects["gateway.networking.k8s.io/ReferenceGrant"][named.namespace]],
} if {
	from := value.text(referrer.metadata, "namespace")
	doubt := _grant_doubt(referrer, named)
	fix := sprintf(
		"add a ReferenceGrant in namespace %s, from {group: %s, kind: %s, namespace: %s} to {group: %q, kind: %s}",
		array.concat([named.namespace, kube.group(referrer.apiVersion), referrer.kind, from], _group_and_kind(named.kind)),
	)
}

_group_and_kind(kind) := [split(kind, "/")[0], short_kind(kind)]

_grant_doubt(referrer, named) := "" if {
	data.params.complete
} else := "; but its controller reports that it resolves, so export the ReferenceGrants too" if {
	reported_resolved(referrer)
} else := "; or, if it is applied to that namespace, say so with -n" if {
	referrer.metadata.namespaceAssumed
} else := "" if {
	data.objects[_][named.namespace]
} else := "; or, if there is one, pass that namespace's objects with --inventory"

# METADATA
# description: Whether an object's own status, which is current, says that all its references resolve.
reported_resolved(obj) if {
	{[found.status, object.get(found, "observedGeneration", null)] |
		some list in ["parents", "listeners"]
		some part in obj.status[list]
		some found in part.conditions
		found.type == "ResolvedRefs"
	} == {["True", obj.metadata.generation]}
}

# METADATA
# description: Sorts the oldest first, and objects that were never created last.
age(obj) := [
	_created(value.text(obj.metadata, "creationTimestamp")),
	value.text(obj.metadata, "namespace"),
	value.text(obj.metadata, "name"),
]

# METADATA
# description: The first part of the age of the subject.
# scope: document
default subject_created := "never"

subject_created := _created(input.metadata.creationTimestamp)

_created(timestamp) := time.parse_rfc3339_ns(timestamp) if {
	is_number(time.parse_rfc3339_ns(timestamp))
} else := "never"

# METADATA
# description: A reference to a target with nothing left to defaults.
in_full(named) := {"group": group, "kind": kind, "namespace": named.namespace, "name": named.name} if {
	[group, kind] := _group_and_kind(named.kind)
}

# METADATA
# description: The label of the namespaced object with an id.
id_label(id) := regex.replace(kube.as_written(id), `^[^/]*/([^/]*)/`, "$1 ")
