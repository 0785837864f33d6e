# METADATA
# title: GatewayClass does not exist
# description: >-
#   No controller acts on a Gateway whose class is missing. It is an error if the input shows that. Otherwise it is
#   an info, since a controller's chart usually brings the class, and the Gateway is checked by the standard profile
#   or by the one that a well-known class name suggests.
# custom:
#   severity: error
#   kinds: [Gateway]
#   curable: true
package statute.gateway.rules["class-not-found"]

import data.statute.core.missing
import data.statute.gateway.model.faults
import data.statute.gateway.profile
import data.statute.gateway.stage.gateway
import data.statute.lib.result

report.gateway contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in gateway.found
	fault.rule == "class-not-found"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {"message": missing.message(fault.target), "fix": fix} if {
	fault.unverified
	fix := sprintf("pass the GatewayClass with --inventory; until then it is checked by %s", [_profile(fault)])
} else := faults.missing_text(fault)

_profile(fault) := "the standard profile" if {
	fault.profile == "standard"
} else := sprintf("the profile of %s, guessed from its name", [profile.table[fault.profile].title])
