# METADATA
# title: Envoy Gateway's controller is not running
# description: >-
#   Proxies keep their last configuration, and no status or route changes until it is back.
# custom:
#   severity: error
#   kinds: [GatewayClass]
#   live: true
package statute.gateway.rules["controller-unhealthy"]

import data.statute.core.reference
import data.statute.gateway.stage.class
import data.statute.lib.result

report.class contains result.violation(rego.metadata.chain(), finding) if {
	class.controller_is_down

	namespace := data.params.gateway.controllerNamespace
	finding := {
		"path": ["spec", "controllerName"],
		"related": [reference.related(workload) | some workload in data.facts["gateway.controllers"][namespace]],
		"message": sprintf("Envoy Gateway's controller is not running in %s, so no status or route will change", [namespace]),
		"fix": sprintf("read its logs: `kubectl -n %s logs -l control-plane=envoy-gateway`", [namespace]),
	}
}
