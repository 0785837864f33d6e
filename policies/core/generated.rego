# METADATA
# description: Objects that are not in the input, but that something in it will create.
package statute.core.generated

import data.statute.core.makers
import data.statute.lib.kube

# METADATA
# description: The resources that create a target, each with `kind`, `namespace`, `name`, `observed` and any `keys`.
by(target) := found if {
	found := [maker |
		some namespace in [target.namespace, "*"]
		some maker in data.facts["core.generated"][kube.id(target.kind, namespace, target.name)]
	]
	found != []
}

# METADATA
# description: Whether a target will be there without being in the input.
# scope: document
expected(target) if {
	some maker in by(target)
	not _had_its_chance(maker)
}

expected(target) if {
	some namespace in [target.namespace, "*"]
	kube.id(target.kind, namespace, target.name) in makers.built_in
}

expected(target) if {
	startswith(target.kind, "rbac.authorization.k8s.io/")
	startswith(target.name, "system:")
}

# The maker is in the cluster already, and still the object is not.
_had_its_chance(maker) if {
	maker.observed
	data.params.complete
}
