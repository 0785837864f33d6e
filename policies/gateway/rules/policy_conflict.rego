# METADATA
# title: An older policy holds the target
# description: >-
#   Only the oldest policy of a kind applies to a target and section.
# custom:
#   severity: error
#   kinds: [BackendTLSPolicy, BackendTrafficPolicy, ClientTrafficPolicy, EnvoyExtensionPolicy, SecurityPolicy]
package statute.gateway.rules["policy-conflict"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.model.holders
import data.statute.gateway.stage.policy
import data.statute.gateway.stage.tls_policy
import data.statute.lib.kube
import data.statute.lib.result

report.tls_policy contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in tls_policy.found
	fault.rule == "policy-conflict"
}

report.policy contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in policy.found
	fault.rule == "policy-conflict"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {"message": message, "fix": fix} if {
	fault.older.kind == "gateway.networking.k8s.io/BackendTLSPolicy"
	older := kube.as_written(fault.older.name)
	message := sprintf("BackendTLSPolicy %s already applies to %s", [older, reference.label(fault.target)])
	fix := "merge the two policies, or give each a sectionName of its own; the older wins, then the first by name"
} else := {"message": message, "fix": fix} if {
	message := sprintf("%s already applies to %s", [reference.label(fault.older), holders.label(fault)])
	fix := "merge the two policies, or narrow one to a listener, route or rule; the older wins, then the first by name"
}
