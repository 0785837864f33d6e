# METADATA
# title: Certificate or CA does not exist
# description: >-
#   A Secret that a Certificate, ExternalSecret, SealedSecret or cert-manager's issuer annotation will create counts
#   as present. It is an error if the input shows that it is missing, as a near miss does, and otherwise a warning.
# custom:
#   severity: error
#   kinds: [Gateway, ListenerSet, Backend]
#   curable: true
package statute.gateway.rules["certificate-not-found"]

import data.statute.gateway.model.faults
import data.statute.gateway.stage.backend
import data.statute.gateway.stage.gateway
import data.statute.gateway.stage.listener_set
import data.statute.lib.result

report.gateway contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in gateway.found
	fault.rule == "certificate-not-found"
}

report.listener_set contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in listener_set.found
	fault.rule == "certificate-not-found"
}

report.backend contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in backend.found
	fault.rule == "certificate-not-found"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := object.union(faults.missing_text(fault), {"fix": fix}) if {
	fault.skipped_by_issuer
	fix := "give the listener a hostname, since cert-manager issues no certificate for a listener without one"
} else := faults.missing_text(fault)
