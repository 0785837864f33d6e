# METADATA
# title: Listener is invalid
# description: >-
#   Its protocol, TLS settings, hostname, route kinds or namespace selector do not fit together, so it serves
#   nothing.
# custom:
#   severity: error
#   kinds: [Gateway, ListenerSet]
package statute.gateway.rules["listener-invalid"]

import data.statute.gateway.model.faults
import data.statute.gateway.stage.gateway
import data.statute.gateway.stage.listener_set
import data.statute.lib.result

report.gateway contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in gateway.found
	fault.rule == "listener-invalid"
}

report.listener_set contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in listener_set.found
	fault.rule == "listener-invalid"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {"message": sprintf("listener %s %s", [fault.listener.name, said.defect]), "fix": said.fix} if {
	said := _said(fault, fault.listener.protocol)
}

_said(fault, protocol) := {
	"bad-selector": {
		"defect": "has a missing or malformed namespace selector, so it admits no route",
		"fix": "give a selector in which In and NotIn have values, and Exists and DoesNotExist have none",
	},
	"https-passthrough": {
		"defect": "cannot pass TLS through, as HTTPS ends it",
		"fix": "set mode: Terminate, or use protocol TLS with a TLSRoute",
	},
	"needless-certificate": {
		"defect": "passes TLS through, so it cannot use a certificate",
		"fix": "remove certificateRefs, or set mode: Terminate",
	},
	"needless-hostname": {
		"defect": sprintf("has a hostname, which protocol %s cannot match", [protocol]),
		"fix": "remove the hostname",
	},
	"needless-tls": {
		"defect": sprintf("has tls, which protocol %s does not take", [protocol]),
		"fix": "remove tls, or use HTTPS or TLS",
	},
	"no-certificate": {"defect": "ends TLS but has no certificate", "fix": "add tls.certificateRefs"},
	"no-tls": {"defect": sprintf("has protocol %s but no tls", [protocol]), "fix": "add tls.certificateRefs"},
}[fault.what]

_said(fault, protocol) := {
	"defect": sprintf("has the unsupported protocol %q", [protocol]),
	"fix": sprintf("use one of %s", [concat(", ", fault.supported)]),
}

_said(fault, protocol) := {
	"defect": sprintf("allows %s, which protocol %s cannot serve", [fault.kind, protocol]),
	"fix": sprintf("remove it; the protocol serves [%s]", [concat(", ", fault.listener.servable)]),
}

_said(fault, _) := {
	"defect": sprintf("has more than the %d certificates that %s takes", [fault.most, fault.controller]),
	"fix": "give the other certificates listeners of their own",
}

_said(fault, _) := {
	"defect": sprintf("is not one that %s takes in this class of Gateway", [fault.controller]),
	"fix": concat(" ", ["use", concat("; or ", [_shape(wanted) | some wanted in fault.expected])]),
} if {
	fault.what == "unexpected-listener"
}

_shape(wanted) := concat(", ", [sprintf("%s %v", [name, wanted[field]]) |
	some [field, name] in [["protocol", "protocol"], ["port", "port"], ["tls", "tls.mode"]]
])
