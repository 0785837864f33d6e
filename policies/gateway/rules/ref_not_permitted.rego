# METADATA
# title: Reference to another namespace lacks a grant
# description: >-
#   It needs a ReferenceGrant in the target's namespace. Unless the input is complete, it is a warning if the
#   input has nothing in that namespace, or the referrer's was only assumed.
# custom:
#   severity: error
#   kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute, Gateway, ListenerSet, HTTPRouteFilter]
#   curable: true
package statute.gateway.rules["ref-not-permitted"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.model.kinds
import data.statute.gateway.stage.backend
import data.statute.gateway.stage.gateway
import data.statute.gateway.stage.listener_set
import data.statute.gateway.stage.route
import data.statute.gateway.stage.route_filter
import data.statute.lib.result

report.route contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in route.found
	fault.rule == "ref-not-permitted"
}

report.gateway contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in gateway.found
	fault.rule == "ref-not-permitted"
}

report.listener_set contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in listener_set.found
	fault.rule == "ref-not-permitted"
}

report.backend contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in backend.found
	fault.rule == "ref-not-permitted"
}

report.route_filter contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in route_filter.found
	fault.rule == "ref-not-permitted"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {
	"message": sprintf("no ReferenceGrant lets this %s refer to %s", [from.kind, reference.label(fault.target)]),
	"fix": concat("", [grant, object.get(_how_to_verify, [object.get(fault, "unverified", "")], "")]),
} if {
	[from, to] := [kinds.parts(fault.referrer.kind), kinds.parts(fault.target.kind)]
	grant := sprintf(
		"add a ReferenceGrant in namespace %s, from {group: %s, kind: %s, namespace: %s} to {group: %q, kind: %s}",
		[fault.target.namespace, from.group, from.kind, fault.referrer.namespace, to.group, to.kind],
	)
}

_how_to_verify := {
	"assumed-namespace": "; or, if it is applied to that namespace, say so with -n",
	"not-in-input": "; or, if there is one, pass that namespace's objects with --inventory",
	"reported-otherwise": "; but its controller reports that it resolves, so export the ReferenceGrants too",
}
