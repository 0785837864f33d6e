# METADATA
# title: Parent does not exist
# description: >-
#   No controller writes any status for a parent that is missing. It is an error if the input shows that it is
#   missing, as a near miss does, and otherwise a warning.
# custom:
#   severity: error
#   kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute, ListenerSet]
#   curable: true
package statute.gateway.rules["parent-not-found"]

import data.statute.gateway.model.faults
import data.statute.gateway.model.kinds
import data.statute.gateway.stage.listener_set
import data.statute.gateway.stage.route
import data.statute.lib.result

report.route contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in route.found
	fault.rule == "parent-not-found"
}

report.listener_set contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in listener_set.found
	fault.rule == "parent-not-found"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := kinds.misspelt_text(fault) if {
	fault.what == "misspelt-kind"
} else := object.union(faults.missing_text(fault), {"fix": fix}) if {
	name := fault.target.name
	fix := sprintf("%s is a listener: write name: %s and sectionName: %s", [name, fault.listener_of, name])
} else := faults.missing_text(fault)
