# METADATA
# title: Controller cannot use the backend
# description: >-
#   Its kind, its type, its endpoints or its own filters are not supported. It is a warning for what Gateway API
#   leaves to the controller: a vendor's kind, and in the standard profile an ExternalName Service.
# custom:
#   severity: error
#   kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute]
package statute.gateway.rules["backend-unsupported"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.rules["rule-invalid"] as rule_invalid
import data.statute.gateway.stage.route
import data.statute.lib.result

report.route contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in route.found
	fault.rule == "backend-unsupported"
}

# METADATA
# description: The words for a fault, which a status quotes too.
# scope: document
text(fault) := {"message": sprintf(said.message, [reference.label(fault.target)]), "fix": said.fix} if {
	said := _about_target[fault.what]
}

text(fault) := {"message": message, "fix": "check that your controller supports it"} if {
	fault.what == "extension-kind"
	message := sprintf("%s is an extension of Gateway API, so the reference was not checked", [fault.target.kind])
}

text(fault) := {"message": message, "fix": `refer to a Service, with group ""`} if {
	fault.what == "wrong-kind"
	verb := {true: "may not be able to", false: "cannot"}[object.get(fault, "unverified", "") == "controller-specific"]
	message := sprintf("the controller %s send traffic to kind %s", [verb, trim_prefix(fault.target.kind, "/")])
}

text(fault) := {"message": "Backend objects are disabled", "fix": fix} if {
	fault.what == "disabled"
	fix := "set extensionApis.enableBackend in Envoy Gateway's configuration"
}

text(fault) := {"message": message, "fix": "refer to a Backend with an fqdn endpoint"} if {
	fault.what == "external-name"
	message := sprintf("%s is of type ExternalName, which %s does not forward to", [
		reference.label(fault.target),
		fault.controller,
	])
}

text(fault) := {"message": message, "fix": "check that yours does, or use a Service with an EndpointSlice"} if {
	fault.what == "external-name"
	not fault.controller
	message := sprintf("%s is of type ExternalName, which a controller need not forward to", [
		reference.label(fault.target),
	])
}

text(fault) := {"message": message, "fix": "move the filter to the rule"} if {
	fault.what == "misplaced-filter"
	message := sprintf("%s cannot apply this %s filter to one backend", [fault.controller, fault.type])
}

text(fault) := rule_invalid.text(fault.cause) if fault.what == "bad-filter"

_about_target := {
	"mixed-backends": {
		"message": "%s and an earlier backend mix fqdn endpoints with addresses",
		"fix": "list only Backends with fqdn endpoints, or none",
	},
	"mixed-endpoints": {"message": "%s mixes fqdn endpoints with others", "fix": "split it into two Backends"},
	"resolver-not-a-route": {
		"message": "%s is a dynamic resolver, which only a route may use",
		"fix": "refer to a Service, or to a Backend with endpoints",
	},
	"resolver-not-alone": {
		"message": "%s is a dynamic resolver beside other backends, so the rule fails",
		"fix": "give it a rule of its own",
	},
	"resolver-rewritten": {
		"message": "%s is a dynamic resolver, and a filter takes the host from the path, so requests get HTTP 500",
		"fix": "remove the PathRegex rewrite, or use a Backend with endpoints",
	},
	"resolver-terminated": {
		"message": "%s is a dynamic resolver, which needs a listener that passes TLS through",
		"fix": "set the listener's tls.mode to Passthrough",
	},
	"unix-socket": {"message": "%s has a unix endpoint, which no route may use", "fix": "give it ip or fqdn endpoints"},
}
