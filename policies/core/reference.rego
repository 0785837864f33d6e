# METADATA
# description: |
#   What a reference points at, and whether that is there. A target
#   has a `kind` (GROUP/Kind), a `namespace` ("" if it has none) and a `name`.
package statute.core.reference

# regal ignore:prefer-package-imports
import data.statute.input.cluster_scoped
import data.statute.lib.kube
import data.statute.lib.value

# METADATA
# description: |
#   The target of a reference with a `name` and perhaps a `group`, `kind` and `namespace`; `usual` is the default
#   GROUP/Kind. It also has its `id`, and is `assumed` if its namespace is the referrer's, and that was only assumed.
target(ref, referrer, usual) := {
	"kind": kind,
	"namespace": namespace,
	"name": name,
	"id": kube.id(kind, namespace, name),
	"assumed": [value.text(ref, "namespace"), namespace_assumed(referrer)] == ["", true],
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
	_is_cluster_scoped(kind)
} else := ref.namespace if {
	value.text(ref, "namespace") != ""
} else := value.text(referrer.metadata, "namespace")

_is_cluster_scoped(kind) if {
	some pattern in cluster_scoped
	glob.match(pattern, ["/"], kind)
} else := false

# METADATA
# description: An object as a target, with its `id`.
to(obj) := {"kind": kind, "namespace": namespace, "name": name, "id": kube.id(kind, namespace, name)} if {
	kind := kube.kind_of(obj)
	namespace := value.text(obj.metadata, "namespace")
	name := value.text(obj.metadata, "name")
}

# METADATA
# description: The id of a target.
id(named) := kube.id(named.kind, named.namespace, named.name)

# METADATA
# description: The target that an id names.
from_id(text) := {"kind": concat("/", [group, kind]), "namespace": namespace, "name": name} if {
	[[_, group, kind, namespace, name]] := regex.find_all_string_submatch_n(`^([^/]*)/([^/]*)/([^/]*)/(.*)$`, text, 1)
}

# METADATA
# description: A target as an entry of a finding's `related`.
related(named) := object.filter(named, ["kind", "namespace", "name"])

# METADATA
# description: The object that a target names.
resolve(named) := data.objects[named.kind][named.namespace][named.name]

# METADATA
# description: Whether an object names no namespace, and was given the default one.
namespace_assumed(obj) := false if {
	data.params.namespace_given
} else := object.get(obj.metadata, "namespaceAssumed", false)

# METADATA
# description: Whether a kind was not read, so that the absence of one proves nothing.
# scope: document
unknown(kind) if kind in data.params.unknown_kinds

unknown(kind) if {
	data.params.cluster
	not kind in _read_kinds
}

_read_kinds contains kind if {
	some pack
	reads := data.statute[pack].reads
	some kind in reads
}

# METADATA
# description: Whether a target is not there, although its kind was read.
absent(named) if {
	not resolve(named)
	not unknown(named.kind)
}

# METADATA
# description: A target for people, as in "Service shop/web".
label(named) := sprintf("%s %s", [short_kind(named.kind), place(named)])

# METADATA
# description: The namespace and name of a target, as in "shop/web".
place(named) := trim_prefix(concat("/", [named.namespace, kube.as_written(named.name)]), "/")

# METADATA
# description: The Kind of a GROUP/Kind.
short_kind(kind) := regex.replace(kind, `^[^/]*/`, "")
