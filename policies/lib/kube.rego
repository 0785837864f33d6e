# METADATA
# description: What holds for any Kubernetes object.
package statute.lib.kube

import data.statute.lib.value

# METADATA
# description: The id of an object, as data.subject and data.computed have it.
id(kind, namespace, name) := concat("/", [kind, namespace, name])

# METADATA
# description: A name or id without the number that tells generated names apart, which no file has.
as_written(name) := regex.replace(name, `#\d{9}$`, "")

# METADATA
# description: The API group of an apiVersion, empty for the core group.
group(api_version) := regex.replace(api_version, `/?[^/]*$`, "")

# METADATA
# description: An object's GROUP/Kind.
kind_of(obj) := concat("/", [group(obj.apiVersion), obj.kind])

# METADATA
# description: The labels of an object, if need be none.
labels(obj) := value.map(obj.metadata, "labels")

# METADATA
# description: |
#   Whether an object came from a cluster. Generators leave stubs such as
#   `status: {loadBalancer: {}}`, so a status counts only if it holds something.
# scope: document
observed(obj) if {
	is_string(obj.metadata.uid)
	obj.metadata.uid != ""
}

observed(obj) if _filled(obj.metadata.resourceVersion)

observed(obj) if {
	walk(obj.status, [_, leaf])
	_filled(leaf)
}

_filled(leaf) if {
	type_name(leaf) in {"string", "number", "boolean"}
	not leaf in {"", 0, false}
}
