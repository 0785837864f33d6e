# METADATA
# title: Gateway has no address
# description: >-
#   Nothing has given the proxy's Service an address, so no client can reach the Gateway.
# custom:
#   severity: error
#   kinds: [Gateway]
#   live: true
package statute.gateway.rules["no-address"]

import data.statute.gateway.model.faults
import data.statute.gateway.stage.gateway
import data.statute.lib.result

report.gateway contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in gateway.found
	fault.rule == "no-address"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {"message": "the Gateway has no address, so no client can reach it", "fix": _fix(fault)}

_fix(fault) := "no controller has taken the Gateway up; see whether the one that its class names is running" if {
	fault.what == "not-taken-up"
} else := sprintf(
	"the cluster may lack a LoadBalancer implementation, such as MetalLB; meanwhile %s tests the routing",
	[_port_forward(fault)],
)

_port_forward(fault) := sprintf("`kubectl -n %s port-forward service/%s %v`", [to.namespace, to.name, fault.port]) if {
	to := fault.related[0]
} else := "a port-forward to the proxy's Service"
