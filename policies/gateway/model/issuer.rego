# METADATA
# description: |
#   cert-manager creates the certificates of a Gateway or ListenerSet that names an issuer. The Gateway is the input.
package statute.gateway.model.issuer

import data.statute.lib.kube
import data.statute.lib.value

# METADATA
# description: Whether it will create a Secret for the owner of some listeners.
will_create(named, owner) if {
	is_asked_for(named, owner)
	not _had_its_chance(owner)

	# It skips a listener that has no hostname.
	some listener in owner.spec.listeners
	value.text(listener, "hostname") != ""
	listener.tls.certificateRefs[_].name == named.name
}

# METADATA
# description: Whether the owner, or its Gateway, asks for such a Secret.
is_asked_for(named, owner) if {
	named.namespace == owner.metadata.namespace
	some annotated in [owner, input]
	some annotation in ["cert-manager.io/issuer", "cert-manager.io/cluster-issuer"]
	annotated.metadata.annotations[annotation]
}

_had_its_chance(owner) if {
	data.params.complete
	kube.observed(owner)
}
