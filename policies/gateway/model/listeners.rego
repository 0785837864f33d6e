# METADATA
# description: The listeners of the Gateway that is the input, then those of its admitted ListenerSets, oldest first.
package statute.gateway.model.listeners

import data.statute.core.reference
import data.statute.gateway.model.certificate
import data.statute.gateway.model.class
import data.statute.gateway.model.listener_faults
import data.statute.gateway.model.namespaces
import data.statute.lib.value

_protocols := {
	"HBONE": {"family": "hbone", "serves": []},
	"HTTP": {"family": "http", "serves": ["HTTPRoute", "GRPCRoute"]},
	"HTTPS": {"family": "tls", "serves": ["HTTPRoute", "GRPCRoute"]},
	"TLS": {"family": "tls", "serves": ["TLSRoute", "TCPRoute"]},
	"TCP": {"family": "tcp", "serves": ["TCPRoute"]},
	"UDP": {"family": "udp", "serves": ["UDPRoute"]},
}

set_rule := object.union({"from": "None"}, object.get(input, ["spec", "allowedListeners", "namespaces"], {}))

sets := [reference.resolve(member) | some member in data.facts["gateway.sets"][data.subject.id]]

# METADATA
# description: Whether the Gateway lets a ListenerSet add to it.
admits(listener_set) if {
	class.behaviours.listener_sets
	namespaces.admit(set_rule, input.metadata.namespace, listener_set.metadata.namespace)
}

_owners := array.concat([input], [listener_set | some listener_set in sets; admits(listener_set)])

# METADATA
# description: Each listener with its defaults and its own faults; `sound` if none makes it invalid.
declared := [object.union(listener, {"faults": found, "sound": harmful == []}) |
	some rank, holder in _owners
	some i, spec in holder.spec.listeners

	listener := _normalised(spec, i, holder, rank)
	found := listener_faults.of(listener)
	harmful := [fault | some fault in found; not fault.harmless]
]

_normalised(spec, i, holder, rank) := {
	"key": sprintf("%s/%d", [owner_id, i]),
	"owner": object.union(reference.to(holder), {"id": owner_id}),
	"own": rank == 0,
	"path": path,
	"spec": spec,
	"name": value.text(spec, "name"),
	"port": object.get(spec, "port", 0),
	"protocol": protocol,
	"family": _traits(protocol).family,
	"hostname": value.text(spec, "hostname"),
	"mode": mode,
	"servable": servable,
	"kinds": _supported_kinds(spec, servable),
	"namespaces": object.union({"from": "Same"}, object.get(spec, ["allowedRoutes", "namespaces"], {})),
	"certificates": _certificates(spec, mode, holder, path),
} if {
	owner_id := _id(holder, rank)
	path := ["spec", "listeners", i]
	protocol := value.text(spec, "protocol")
	mode := object.get(spec, ["tls", "mode"], "Terminate")
	servable := _servable(protocol, mode)
}

_id(holder, rank) := data.subject.id if {
	rank == 0
} else := reference.to(holder).id

_traits(protocol) := _protocols[protocol] if {
	protocol in class.behaviours.protocols
} else := {"family": "", "serves": []}

_servable(protocol, mode) := ["TLSRoute"] if {
	[protocol, mode] == ["TLS", "Passthrough"]
} else := _traits(protocol).serves

_supported_kinds(spec, servable) := servable if {
	not spec.allowedRoutes.kinds[0]
} else := [wanted.kind |
	some wanted in spec.allowedRoutes.kinds
	object.get(wanted, "group", "gateway.networking.k8s.io") == "gateway.networking.k8s.io"
	wanted.kind in servable
]

_certificates(spec, mode, holder, path) := verdicts if {
	spec.protocol in {"HTTPS", "TLS"}
	mode == "Terminate"
	verdicts := certificate.examine(spec.tls.certificateRefs, holder, array.concat(path, ["tls", "certificateRefs"]))
} else := []
