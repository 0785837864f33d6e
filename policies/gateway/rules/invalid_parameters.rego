# METADATA
# title: Parameters do not resolve
# description: >-
#   The controller does not accept a Gateway or a class whose parametersRef names nothing, or names another kind
#   than it takes: an EnvoyProxy for Envoy Gateway, a ConfigMap for Istio. A missing object is only a warning unless
#   the input shows that it is missing.
# custom:
#   severity: error
#   kinds: [Gateway, GatewayClass]
#   curable: true
package statute.gateway.rules["invalid-parameters"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.model.kinds
import data.statute.gateway.stage.class
import data.statute.gateway.stage.gateway
import data.statute.lib.result

report.gateway contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in gateway.found
	fault.rule == "invalid-parameters"
}

report.class contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in class.found
	fault.rule == "invalid-parameters"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {"message": message, "fix": sprintf("set group: %s and kind: %s", [group, wanted.kind])} if {
	fault.what == "wrong-kind"
	wanted := kinds.parts(fault.wanted)
	group := {true: `""`, false: wanted.group}[wanted.group == ""]
	message := sprintf("%s takes its parameters from kind %s, not %s", [
		fault.controller, wanted.kind,
		reference.label(fault.target),
	])
} else := faults.missing_text(fault)
