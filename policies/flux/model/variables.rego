# METADATA
# description: The variables that Kustomizations define under postBuild.
package statute.flux.model.variables

import data.statute.core.reference
import data.statute.flux.model.dangling
import data.statute.flux.model.kinds
import data.statute.lib.kube
import data.statute.lib.value

# METADATA
# description: The names that the Kustomization with an id defines. Undefined if it has no postBuild.
defined_by(id) := object.keys(value.map(post_build, "substitute")) | {key |
	some entry in value.list(post_build, "substituteFrom")
	some key in dangling.keys_of(data.objects[concat("", ["/", entry.kind])][by.namespace][entry.name])
} if {
	by := reference.from_id(id)
	post_build := reference.resolve(by).spec.postBuild
}

# METADATA
# description: The same for every Kustomization, by id. It is a scan.
by_kustomization[id] := defined_by(id) if {
	kind := kinds.kustomization
	some namespace, by_name in data.objects[kind]
	some name, _ in by_name
	id := kube.id(kind, namespace, name)
}

# METADATA
# description: Whether the Kustomization defined a variable until the change under `statute diff`.
was_defined(variable) if variable.name in data.facts["flux.defined_before"][variable.by][0]

# METADATA
# description: A variable for people. In a Secret, what looks like one may be part of a password.
shown(name) := "a variable in this field" if {
	data.subject.kind == "/Secret"
} else := sprintf("the variable %s", [name])
