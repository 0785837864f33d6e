# METADATA
# title: Value that the new control plane lacks
# description: TRAFFIC_DIRECTOR supports this field of an Istio object, but not with this value.
# custom:
#   severity: error
#   kinds: [DestinationRule, Gateway, PeerAuthentication, ServiceEntry, Sidecar, Telemetry, VirtualService]
package statute.mesh.rules["unsupported-value"]

import data.statute.lib.result
import data.statute.lib.value
import data.statute.lib.words
import data.statute.mesh.model.fields
import data.statute.mesh.model.istio

report.istio contains result.violation(rego.metadata.chain(), finding) if {
	some place in istio.places
	fields.refused(place)

	finding := {
		"path": place.path,
		"key": place.value,
		"message": sprintf("TRAFFIC_DIRECTOR does not support %v in %s", [place.value, words.path(place.path)]),
		"fix": place.entry.fix,
	}
}

report.istio contains result.violation(rego.metadata.chain(), finding) if {
	"mesh" in input.spec.gateways
	input.kind == "VirtualService"
	others := {gateway | some gateway in input.spec.gateways; is_string(gateway)} - {"mesh"}
	count(others) > 0

	finding := {
		"path": ["spec", "gateways"],
		"message": sprintf("TRAFFIC_DIRECTOR does not support one VirtualService for mesh and %s", [words.some_of(others)]),
		"fix": "split it into one VirtualService for mesh and one for the gateways",
	}
}

report.istio contains result.violation(rego.metadata.chain(), finding) if {
	input.kind == "Sidecar"
	entries := [i | some i, entry in value.list(input.spec, "egress"); entry != null]
	some i in array.slice(entries, 1, count(entries))

	finding := {
		"path": ["spec", "egress", i],
		"message": "TRAFFIC_DIRECTOR supports only one egress entry",
		"fix": "move its hosts into the first entry",
	}
}
