# METADATA
# description: What came of following the subject in the repository. Under conftest and on a cluster, nothing is known.
package statute.flux.model.delivery

import data.statute.core.reference
import data.statute.core.scope
import data.statute.flux.model.kinds
import data.statute.lib.origins
import data.statute.lib.value

outcome := found if {
	id := data.subject.id
	found := data.facts["source.deliveries"][id][0]
}

default objects := []

objects := value.list(outcome, "objects")

rendered if outcome.state == "rendered"

# What a chart leaves without a namespace goes to the release's, so this is about Kustomizations only.
without_namespace contains target if {
	data.subject.kind == kinds.kustomization
	some id in outcome.no_namespace
	target := reference.from_id(id)
	scope.is_namespaced(target.kind)
}

# METADATA
# description: |
#   Whether nothing unseen patches the Kustomization with an id, as a parent often does to give its
#   children their decryption and variables.
# scope: document
is_seen_with_parent(id) if origins.of(id).deployed_by

is_seen_with_parent(id) if {
	data.facts["source.environment"].this[_].whole
	not _is_aside(id)
}

_is_aside(id) if origins.of(id).aside

left_encrypted contains secret if {
	data.subject.kind == kinds.kustomization
	not input.spec.decryption.provider
	is_seen_with_parent(data.subject.id)
	some id in objects
	startswith(id, "/Secret/")
	secret := reference.from_id(id)
	reference.resolve(secret).sops
}

# METADATA
# description: Each variable that it leaves blank, after the id of the object that uses it.
blanked contains [id, variable] if {
	some id in objects
	some variable in data.facts["source.variables"][id]
	variable.by == data.subject.id
}

to_another_cluster if is_object(input.spec.kubeConfig)

suspended if input.spec.suspend == true

# Nothing fails until a suspended object is resumed.
by_effect(finding) := object.union(finding, {"severity": "warning"}) if {
	suspended
} else := finding

default path_field := ["spec", "chart", "spec", "chart"]

path_field := ["spec", "path"] if {
	data.subject.kind == kinds.kustomization
} else := outcome.details.field
