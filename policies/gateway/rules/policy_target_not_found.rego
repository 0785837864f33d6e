# METADATA
# title: Policy's target does not exist
# description: >-
#   The policy applies to nothing. A missing section or a misspelt kind is always an error; a missing object is a
#   warning unless the input shows that it is missing. No target, or one of a kind that the policy cannot have, is a
#   warning.
# custom:
#   severity: error
#   kinds: [BackendTLSPolicy, BackendTrafficPolicy, ClientTrafficPolicy, EnvoyExtensionPolicy, SecurityPolicy]
#   curable: true
package statute.gateway.rules["policy-target-not-found"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.model.kinds
import data.statute.gateway.stage.policy
import data.statute.gateway.stage.tls_policy
import data.statute.lib.result
import data.statute.lib.words

report.tls_policy contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in tls_policy.found
	fault.rule == "policy-target-not-found"
}

report.policy contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in policy.found
	fault.rule == "policy-target-not-found"
}

# METADATA
# description: The words for a fault, which a status quotes too.
# scope: document
text(fault) := faults.missing_text(fault) if fault.what == "missing"

text(fault) := kinds.misspelt_text(fault) if fault.what == "misspelt-kind"

text(fault) := {
	"message": sprintf("%s has no section named %s", [reference.label(fault.target), fault.section]),
	"fix": sprintf("remove sectionName, or use the name of a listener or rule: [%s]", [words.some_of(fault.compared)]),
} if {
	fault.what == "no-such-section"
}

text(fault) := {
	"message": sprintf("%s has no port named %s", [reference.label(fault.target), fault.section]),
	"fix": sprintf("remove sectionName, or use the name of a port: [%s]", [words.some_of(fault.compared)]),
} if {
	fault.what == "no-such-port"
}

text(fault) := {
	"severity": "warning",
	"message": "the policy names no target, so it applies to nothing",
	"fix": "list its targets under spec.targetRefs or spec.targetSelectors",
} if {
	fault.what == "no-target"
}

text(fault) := {
	"severity": "warning",
	"message": sprintf("a %s cannot target kind %s", [fault.policy_kind, trim_prefix(fault.key, "/")]),
	"fix": sprintf("target one of these: %s", [concat(", ", {reference.short_kind(kind) | some kind in fault.known})]),
} if {
	fault.what == "wrong-kind"
}
