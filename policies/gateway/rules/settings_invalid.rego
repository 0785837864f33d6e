# METADATA
# title: Envoy Gateway refuses a setting
# description: >-
#   With a refused EnvoyProxy its Gateways are not accepted. A rule with a refused HTTPRouteFilter, and the share of
#   a refused Backend, answer HTTP 500. A missing object is a warning unless the input shows that it is missing.
# custom:
#   severity: error
#   kinds: [Backend, EnvoyProxy, HTTPRouteFilter]
package statute.gateway.rules["settings-invalid"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.rules["backend-port"] as backend_port
import data.statute.gateway.rules["backend-unsupported"] as backend_unsupported
import data.statute.gateway.stage.backend
import data.statute.gateway.stage.envoy_proxy
import data.statute.gateway.stage.route_filter
import data.statute.lib.result
import data.statute.lib.words

report.backend contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in backend.found
	fault.rule == "settings-invalid"
}

report.route_filter contains result.violation(rego.metadata.chain(), faults.finding(fault, said)) if {
	some fault in route_filter.found
	fault.rule == "settings-invalid"
	said := _with_effect(text(fault), "rules with this filter answer HTTP 500")
}

report.envoy_proxy contains result.violation(rego.metadata.chain(), faults.finding(fault, said)) if {
	some fault in envoy_proxy.found
	fault.rule
	said := _with_effect(_of_proxy(fault), _effects[fault.effect])
}

_with_effect(said, effect) := object.union(said, {"message": concat("; ", [said.message, effect])})

_effects := {
	"no-backend-tls": "requests to backends that speak TLS get HTTP 500",
	"no-gateway": "Gateways with this EnvoyProxy are not accepted",
}

# A collector is a backend like any other, but one that is not there yet may still come.
_of_proxy(fault) := object.union(backend_port.text(fault), {"curable": true}) if {
	fault.rule == "backend-port"
} else := backend_unsupported.text(fault) if {
	fault.rule == "backend-unsupported"
} else := text(fault)

# METADATA
# description: The words for a fault, which a status quotes too.
# scope: document
text(fault) := faults.missing_text(fault) if fault.what == "missing"

text(fault) := {
	"message": sprintf("Envoy Gateway refuses %s%s", [words.path(array.slice(fault.path, 1, count(fault.path))), given]),
	"fix": concat(" ", ["it needs", fault.needs]),
} if {
	fault.what == "bad-value"
	given := concat("", [sprintf(": %s", [json.marshal(key)]) | key := fault.key])
}

text(fault) := {
	"message": sprintf("%s has no key %s", [reference.label(fault.target), fault.secret_key]),
	"fix": sprintf("put the content under the key %s", [fault.secret_key]),
	"curable": true,
} if {
	fault.what == "no-key"
}

text(fault) := {
	"message": sprintf("Envoy Gateway refuses what %s has under %s", [reference.label(fault.target), fault.secret_key]),
	"fix": concat(" ", ["it needs", fault.needs]),
	"curable": true,
} if {
	fault.what == "bad-content"
}

text(fault) := {
	"message": sprintf("%s is in another namespace, which no grant can allow", [reference.label(fault.target)]),
	"fix": "put the Secret in this object's namespace",
} if {
	fault.what == "other-namespace"
}

text(fault) := {
	"message": sprintf("clients %s have the same API key", [words.some_of(fault.clients)]),
	"fix": "give each client a key of its own",
} if {
	fault.what == "repeated-api-key"
}
