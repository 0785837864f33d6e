# METADATA
# title: Gateway's proxy is not running
# description: >-
#   Envoy Gateway's Deployment, DaemonSet or Pods for this Gateway have nothing available.
# custom:
#   severity: error
#   kinds: [Gateway]
#   live: true
package statute.gateway.rules["proxy-unavailable"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.stage.gateway
import data.statute.lib.result

report.gateway contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in gateway.found
	fault.rule == "proxy-unavailable"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {
	"message": sprintf("no proxy is running: %s %s", [reference.label(down), state]),
	"fix": sprintf("see why with `kubectl -n %s describe %s %s`", [down.namespace, lower(kind), down.name]),
} if {
	down := fault.related[0]
	kind := reference.short_kind(down.kind)
	state := {true: "is not Ready", false: "has nothing available"}[kind == "Pod"]
}
