# METADATA
# description: Objects that are not in the input, but that something in it will create.
package statute.core.generated

import data.statute.core.makers
import data.statute.core.reference
import data.statute.lib.kube

# METADATA
# description: The resources that create a target, each with `kind`, `namespace`, `name` and `observed`, if any do.
by(target) := data.facts["core.generated"][reference.id(target)]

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

# The maker is in the cluster already, and still the object is not.
_had_its_chance(maker) if {
	maker.observed
	data.params.complete
}
