# METADATA
# title: An HTTPRoute and a GRPCRoute share a hostname
# description: >-
#   Gateway API lets a controller accept only the older of the two. Envoy Gateway and Istio serve both, so this is
#   only for the standard profile.
# custom:
#   severity: warning
#   kinds: [HTTPRoute]
package statute.gateway.rules["hostname-shared"]

import data.statute.core.reference
import data.statute.gateway.model.attachment
import data.statute.gateway.profile
import data.statute.lib.result

report.route contains result.violation(rego.metadata.chain(), finding) if {
	input.kind == "HTTPRoute"
	some i, name in input.spec.hostnames
	some other in data.facts["gateway.grpc_hostnames"][name]
	_shares_a_listener(reference.resolve(other))

	finding := {
		"path": ["spec", "hostnames", i],
		"key": concat(" ", [name, reference.id(other)]),
		"related": [other],
		"message": sprintf("%s has hostname %s on the same listener, and the controller may accept only the older route", [
			reference.label(other),
			name,
		]),
		"fix": "give the GRPCRoute a hostname of its own, or serve gRPC from this route too",
	}
}

_shares_a_listener(other) if {
	some entry in attachment.entries
	not profile.table[entry.parent.profile].merges_http_and_grpc
	some ref in other.spec.parentRefs
	some listener in attachment.offer(other.kind, other.metadata.namespace, ref).admitting
	listener.key == entry.reached[_].listener.key
}
