# METADATA
# description: Whether anything answers behind a port of a Service or ServiceImport.
package statute.gateway.model.endpoints

import data.statute.core.reference
import data.statute.lib.value

# METADATA
# description: The protocol of a port of a Service or an EndpointSlice.
protocol(port) := port.protocol if {
	is_string(port.protocol)
} else := "TCP"

# METADATA
# description: What ties a slice's port to its Service's.
port_key(port) := [value.text(port, "name"), protocol(port)]

# METADATA
# description: Whether the input shows all the endpoints of the backend with an id.
# scope: document
known(id) if data.facts["gateway.slices"][id]

known(id) if {
	_slices_expected(id)
	not reference.unknown("discovery.k8s.io/EndpointSlice")
}

_slices_expected(_) if data.params.gateway.requireEndpoints

_slices_expected(id) if {
	data.params.complete
	data.facts.observed[id]
}

# METADATA
# description: One of "unknown", "none", "unready" and "ready".
state(id, port) := "unknown" if {
	not known(id)
} else := "none" if {
	_serving(id, port) == []
} else := "ready" if {
	_serving(id, port)[_].ready
} else := "unready"

# METADATA
# description: The Pods behind a port that are not ready.
unready_pods(id, port) := {name | some slice in _serving(id, port); some name in slice.unready_pods}

# METADATA
# description: The EndpointSlices of a backend, as a finding's `related` has them.
slices(backend) := [{"kind": "discovery.k8s.io/EndpointSlice", "namespace": backend.namespace, "name": slice.name} |
	some slice in data.facts["gateway.slices"][backend.id]
]

_serving(id, port) := [slice |
	some slice in data.facts["gateway.slices"][id]
	slice.addressed
	port_key(port) in slice.ports
]
