# METADATA
# title: No listener serves the route's hostnames
# description: >-
#   The hostnames of the route and of the listeners that admit it have nothing in common, so the route does not
#   attach.
# custom:
#   severity: error
#   kinds: [HTTPRoute, GRPCRoute, TLSRoute]
#   curable: true
package statute.gateway.rules["no-matching-hostname"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.rules["not-allowed-by-listeners"] as not_allowed
import data.statute.gateway.stage.route
import data.statute.lib.result
import data.statute.lib.words

report.route contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in route.found
	fault.rule == "no-matching-hostname"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {"message": message, "fix": _fix(fault)} if {
	fault.what == "hostname"
	message := sprintf("no listener of %s that the route may use serves %s: %s", [
		reference.label(fault.parent),
		words.some_of(fault.hostnames),
		words.some_of([_offer(listener) | some listener in fault.listeners]),
	])
} else := object.union(refusal, {"message": message}) if {
	refusal := not_allowed.text(fault)
	message := sprintf("listener %s has the hostname, but %s", [fault.listeners[0].name, refusal.message])
}

_offer(listener) := sprintf("listener %s serves %s", [listener.name, listener.hostname]) if {
	listener.hostname != ""
} else := sprintf("listener %s serves what no other listener names", [listener.name])

_fix(fault) := sprintf("attach to listener %s, which has the hostname", [fault.others[0]]) if {
	fault.others != []
} else := sprintf("add a listener for %s, which *.%s does not cover", [min(bare), min(bare)]) if {
	bare := {name | some name in fault.hostnames; concat(".", ["*", name]) == fault.listeners[_].hostname}
	bare != set()
} else := "use a hostname that a listener covers, or add a listener"
