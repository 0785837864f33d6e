# METADATA
# title: API that the new control plane lacks
# description: TRAFFIC_DIRECTOR does not read this kind of object, so the fleet cannot be modernized while it exists.
# custom:
#   severity: error
#   kinds: [WasmPlugin, WorkloadEntry, WorkloadGroup, ProxyConfig, IstioOperator, Ingress]
package statute.mesh.rules["unsupported-api"]

import data.statute.lib.result
import data.statute.mesh.support.istio

report.istio contains result.violation(rego.metadata.chain(), finding) if {
	input.kind in istio.unsupported_kinds

	finding := {
		"path": ["kind"],
		"message": sprintf("TRAFFIC_DIRECTOR does not support %s", [input.kind]),
		"fix": "delete it, and move what it does to a kind that TRAFFIC_DIRECTOR supports",
	}
}

report.platform contains result.violation(rego.metadata.chain(), finding) if {
	input.kind == "Ingress"
	some path in _istio_classes

	finding := {
		"path": path,
		"message": "TRAFFIC_DIRECTOR does not serve an Ingress of class istio",
		"fix": "replace it with an Istio Gateway and a VirtualService",
	}
}

_istio_classes contains ["spec", "ingressClassName"] if input.spec.ingressClassName == "istio"

_istio_classes contains ["metadata", "annotations", "kubernetes.io/ingress.class"] if {
	input.metadata.annotations["kubernetes.io/ingress.class"] == "istio"
}
