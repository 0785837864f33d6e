# METADATA
# title: Policy cannot be applied
# description: >-
#   A setting is one that Envoy Gateway refuses, or something that the policy refers to is missing, not granted or
#   unusable. Its routes then answer HTTP 500, or in some cases go unprotected; the message says which. A missing
#   object is a warning unless the input shows that it is missing.
# custom:
#   severity: error
#   kinds: [BackendTLSPolicy, BackendTrafficPolicy, ClientTrafficPolicy, EnvoyExtensionPolicy, SecurityPolicy]
#   curable: true
package statute.gateway.rules["policy-invalid"]

import data.statute.gateway.model.faults
import data.statute.gateway.model.wording
import data.statute.gateway.stage.policy
import data.statute.gateway.stage.tls_policy
import data.statute.lib.result

report.tls_policy contains result.violation(rego.metadata.chain(), faults.finding(fault, wording.text(fault))) if {
	fault := tls_policy.ca_fault
	fault.rule
}

report.policy contains result.violation(rego.metadata.chain(), faults.finding(fault, said)) if {
	some fault in policy.broken
	fault.rule

	cause := wording.text(fault)
	said := object.union(cause, {"message": concat("; ", [cause.message, _effects[fault.effect]])})
}

report.policy contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in policy.found
	fault.rule == "policy-invalid"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {
	"message": sprintf("listener %s shares HTTP port %v with listener %s, which is outside the target", [
		fault.inside, fault.port,
		fault.outside,
	]),
	"fix": "target the whole Gateway, or give the listener a port of its own",
}

_effects := {
	"refused": "its routes answer HTTP 500",
	"skipped": "traffic passes without it",
	"unprotected": "the policy fails open, so traffic passes with no authorization",
}
