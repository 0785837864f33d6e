# METADATA
# title: No listener admits the route
# description: >-
#   A listener takes only some kinds of route, and by default only from its own namespace. It is a warning if that
#   depends on the labels of a Namespace that is not in the input, or on a namespace that was only assumed.
# custom:
#   severity: error
#   kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute]
#   curable: true
package statute.gateway.rules["not-allowed-by-listeners"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.model.namespaces
import data.statute.gateway.stage.route
import data.statute.lib.result
import data.statute.lib.words

report.route contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in route.found
	fault.rule == "not-allowed-by-listeners"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {"message": message, "fix": fix} if {
	fault.what == "kind"
	message := sprintf("%s takes no %s: %s", [reference.label(fault.parent), fault.kind, words.some_of([offer |
		some listener in fault.listeners
		offer := sprintf("listener %s takes [%s]", [listener.name, concat(", ", listener.kinds)])
	])])
	fix := "attach to a listener whose protocol and allowedRoutes.kinds take this kind of route"
} else := {"message": message, "fix": _namespace_fix(fault)} if {
	message := sprintf("%s takes no route from namespace %s: %s", [
		reference.label(fault.parent),
		fault.namespace,
		words.some_of([sprintf("listener %s admits %s", [listener.name, admitted]) |
			some listener in fault.listeners
			admitted := namespaces.described(listener.namespaces, fault.parent.namespace)
		]),
	])
}

_namespace_fix(fault) := concat("", array.flatten([
	sort({"label the namespace, or " | fault.listeners[_].namespaces.from == "Selector"}),
	"set the listener's allowedRoutes.namespaces to admit it",
	[advice | advice := _how_to_verify[fault.unverified]],
	"; a ReferenceGrant does not help",
]))

_how_to_verify := {
	"assumed-namespace": "; or, as a namespace was only assumed, name it or pass -n",
	"not-in-input": "; or pass the Namespace with --inventory, since its labels decide",
}
