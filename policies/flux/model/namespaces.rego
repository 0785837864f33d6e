# METADATA
# description: The namespaces that the subject needs and creates. Only a HelmRelease can be told to create one.
package statute.flux.model.namespaces

import data.statute.core.missing
import data.statute.core.reference
import data.statute.core.scope
import data.statute.flux.model.delivery
import data.statute.flux.model.reported
import data.statute.lib.value

created contains _target if {
	input.spec.install.createNamespace == true

	# Its own must be there before it can be applied.
	_target != data.subject.namespace
}

# METADATA
# description: Namespaces are often made by hand, so one that is merely not in the input is left out.
absent contains finding if {
	not delivery.to_another_cluster
	not delivery.suspended
	not reported.observed
	some namespace in (_needed - {"", "flux-system", data.subject.namespace})
	not data.facts["flux.namespaces"][namespace]
	finding := missing.finding({"kind": "/Namespace", "namespace": "", "name": namespace}, _path(namespace))
	not finding.unverified
}

_target := value.text(input.spec, "targetNamespace")

_needed contains _target

_needed contains target.namespace if {
	some id in delivery.objects
	target := reference.from_id(id)
	not target in delivery.without_namespace
	scope.is_namespaced(target.kind)
}

_path(namespace) := ["spec", "targetNamespace"] if {
	namespace == _target
} else := delivery.path_field
