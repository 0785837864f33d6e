# METADATA
# title: Rule is dropped or cannot be resolved
# description: >-
#   A regular expression or a filter is invalid, an HTTPRouteFilter is missing, or Envoy Gateway finds other than
#   one rule in a TCPRoute or UDPRoute. In the standard profile, a pattern that is PCRE but not RE2 is a warning.
# custom:
#   severity: error
#   kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute]
package statute.gateway.rules["rule-invalid"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.stage.route
import data.statute.lib.result

report.route contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in route.found
	fault.rule == "rule-invalid"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := object.union(said, {"message": concat(": ", ["the rule is dropped", said.message])}) if {
	fault.drops_rule
	said := _said(fault.what, fault)
} else := _said(fault.what, fault)

_said("missing", fault) := faults.missing_text(fault)

_said("bad-pattern", fault) := {
	"message": sprintf("%q is not a valid regular expression", [fault.key]),
	"fix": "use RE2 syntax, which has no lookaround and no backreferences",
}

_said("not-re2", fault) := {
	"message": sprintf("%q is not RE2, so a controller that is built on Envoy or in Go drops the rule", [fault.key]),
	"fix": "check that your controller reads PCRE, or do without lookaround and backreferences",
}

_said("rule-count", fault) := {
	"message": sprintf("%s needs exactly one rule in a %s, and this has %d", [fault.controller, fault.kind, fault.count]),
	"fix": "put all the backends in one rule",
}

_said("clash", fault) := {
	"message": sprintf("%s cannot join a %s, which forwards nothing", [fault.type, fault.other]),
	"fix": "move one of the two to another rule",
}

_said("unknown-filter", fault) := {
	"message": sprintf("the controller knows no filter of type %q for kind %s", [fault.type, fault.kind]),
	"fix": sprintf("use one of %s", [concat(", ", fault.known)]),
}

_said("repeated-filter", fault) := {
	"message": sprintf("a rule may have only one %s", [fault.type]),
	"fix": "merge the two filters",
}

_said("unknown-extension", fault) := {
	"message": sprintf("%s knows no extension but HTTPRouteFilter", [fault.controller]),
	"fix": "refer to a gateway.envoyproxy.io HTTPRouteFilter",
}

_said("repeated-setting", fault) := {
	"message": sprintf("%s sets %s, as another filter does", [reference.label(fault.target), fault.setting]),
	"fix": "keep it in one filter of the rule",
}

_said("grpc-success", fault) := {
	"message": sprintf("%s answers with a 2xx status, which a GRPCRoute cannot", [reference.label(fault.target)]),
	"fix": "set its directResponse.statusCode to that of an error",
}

_said("bad-hostname", fault) := {
	"message": sprintf("%q is not a hostname that a request can be sent to", [fault.key]),
	"fix": "use a lower-case DNS name, without a port",
}

_said("bad-path", fault) := {
	"message": sprintf("a path of type %q needs exactly the field that the type names", [fault.key]),
	"fix": "give replaceFullPath for ReplaceFullPath, or replacePrefixMatch for ReplacePrefixMatch",
}

_said("bad-choice", fault) := {
	"message": sprintf("a redirect cannot have the %s %v", [fault.path[count(fault.path) - 1], fault.key]),
	"fix": sprintf("use one of %s", [concat(", ", [sprintf("%v", [choice]) | some choice in fault.choices])]),
}

_said("bad-header-name", fault) := {
	"message": sprintf("%s cannot change a header named %q", [fault.controller, fault.key]),
	"fix": "remove it; to change the Host header, use URLRewrite",
}

_said("bad-header-value", fault) := {
	"message": sprintf("the value of header %s is empty, or is not plain text", [fault.key]),
	"fix": "use visible ASCII, with single spaces between words",
}
