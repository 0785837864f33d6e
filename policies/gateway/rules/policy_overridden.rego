# METADATA
# title: A narrower policy overrides this one
# description: >-
#   Where a policy of the same kind targets a listener, route or rule below this one's target, that policy applies
#   instead.
# custom:
#   severity: info
#   kinds: [BackendTrafficPolicy, ClientTrafficPolicy, EnvoyExtensionPolicy, SecurityPolicy]
package statute.gateway.rules["policy-overridden"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.model.holders
import data.statute.gateway.stage.policy
import data.statute.lib.result
import data.statute.lib.words

report.policy contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in policy.found
	fault.rule == "policy-overridden"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {
	"message": sprintf("part of %s has a narrower %s instead: %s", [
		holders.label(fault),
		reference.short_kind(min(fault.narrower).kind),
		words.some_of({reference.place(other) | some other in fault.narrower}),
	]),
	"fix": "if both should apply, set mergeType on a route's policy, or repeat these settings in the narrower one",
}
