# METADATA
# title: Field cannot be read
# description: >-
#   A field has the wrong type, so what it holds was not checked. It may hide a blocker, so the Istio
#   object or fleet is not called compatible.
# custom:
#   severity: warning
#   kinds: [MeshFleet, MeshCluster, ConfigMap, Service, workloads, Istio kinds]
package statute.mesh.rules["unreadable-field"]

import data.statute.lib.result
import data.statute.lib.value
import data.statute.lib.words
import data.statute.mesh.model.embedded
import data.statute.mesh.model.fields
import data.statute.mesh.model.istio
import data.statute.mesh.model.pod
import data.statute.mesh.model.shape
import data.statute.mesh.support.config

report.fleet contains result.violation(rego.metadata.chain(), finding) if some finding in _exported

report.fleet contains result.violation(rego.metadata.chain(), finding) if {
	strategy := input.values[0].strategy
	not regex.match(`^(AUTOMATIC|DEFERRED|.*UNSPECIFIED|)$`, strategy)
	finding := {
		"path": ["spec", "mesh", "modernizationStrategy"],
		"message": sprintf("the strategy %q is neither AUTOMATIC nor DEFERRED, so it counts as unset", [strategy]),
		"fix": "export the document again, and pass it as gcloud prints it",
	}
}

report.cluster contains result.violation(rego.metadata.chain(), finding) if some finding in _exported

report.istio contains result.violation(rego.metadata.chain(), finding) if {
	some place in istio.places
	finding := _finding(place.path, fields.expected(place))
}

report.istio contains result.violation(rego.metadata.chain(), finding) if {
	input.kind == "EnvoyFilter"
	some i, patch in value.list(input.spec, "configPatches")
	not type_name(patch) in {"object", "null"}
	finding := _finding(["spec", "configPatches", i], "a map")
}

report.istio contains result.violation(rego.metadata.chain(), finding) if {
	some fault in shape.mistyped(input, ["spec"], _lists[input.kind])
	finding := _finding(fault.path, fault.expected)
}

report.platform contains result.violation(rego.metadata.chain(), finding) if {
	some place in embedded.places(embedded.mesh_config, config.mesh)
	within := {"path": ["data", "mesh"], "key": words.path(place.path)}
	finding := object.union(_finding(place.path, fields.expected(place)), within)
}

report.workload contains result.violation(rego.metadata.chain(), finding) if {
	not _plain_pod
	some fault in shape.mistyped(input, pod.path, _pod_shape)
	finding := _finding(fault.path, fault.expected)
}

report.service contains result.violation(rego.metadata.chain(), finding) if {
	not type_name(input.spec.ports) in {"array", "null"}
	finding := _finding(["spec", "ports"], "a list")
}

_lists := {
	"DestinationRule": [[["subsets"], "array"]],
	"EnvoyFilter": [[["configPatches"], "array"]],
	"Sidecar": [[["egress"], "array"]],
	"VirtualService": [[["gateways"], "array"]],
}

_pod_shape := [[[], "object"], [["metadata", "annotations"], "object"], [["spec", "containers"], "array"]]

# Spares nearly every pod the search.
_plain_pod if {
	not pod.template
} else if {
	is_array(pod.template.spec.containers)
	is_object(object.get(pod.template, ["metadata", "annotations"], {}))
}

_exported contains object.union_n([_finding(fault.path, fault.expected), object.filter(fault, ["origin"]), again]) if {
	again := {"fix": "export the document again, and pass it as gcloud prints it"}
	some fault in input.values[0].unreadable
}

_finding(path, expected) := {
	"path": path,
	"message": sprintf("%s is not %s, so it was not checked", [words.path(path), expected]),
	"fix": sprintf("make it %s", [expected]),
}
