# METADATA
# description: Which listener of the Gateway `input.gateway` takes `input.request`.
package statute.gateway.trace.listener

import data.statute.gateway.model.wording
import data.statute.gateway.trace.match

parent := data.facts["gateway.parents"][input.gateway][0]

_owners := array.concat([parent], [data.facts["gateway.parents"][member.id][0] |
	some member in data.facts["gateway.sets"][input.gateway]
])

_all := [object.union(object.remove(offer, ["hostnames_on_port"]), {"owner": object.remove(owner, ["listeners"])}) |
	some owner in _owners
	some offer in owner.listeners
]

_of_scheme := [offer | some offer in _all; offer.valid; offer.protocol == upper(input.request.scheme)]

# METADATA
# description: The port that a request reaches. One to this machine, on no listener's port, is taken to be forwarded.
port := min({[_misses_host(offer), offer.port] | some offer in _of_scheme})[1] if {
	input.request.local
	not input.request.port in {offer.port | some offer in _all}
	_of_scheme != []
} else := input.request.port

_misses_host(offer) := false if {
	match.specificity(offer.hostname, input.request.host)
} else := true

_on_port := [offer | some offer in _of_scheme; offer.port == port]

chosen := min({[match.specificity(offer.hostname, input.request.host), i, offer] | some i, offer in _on_port})[2]

# METADATA
# description: Why no listener takes the request. `progress` says how far it came.
failure := _rejected if {
	parent.state == "rejected"
} else := _not_http if {
	not chosen
	_passing != []
} else := _no_port if {
	_on_port == []
} else := _no_hostname if {
	not chosen
}

_rejected := {
	"progress": 0,
	"step": "listener",
	"message": "the controller rejects the Gateway",
	"nearest": [{"text": wording.message(rejection), "id": input.gateway, "path": rejection.path}],
} if {
	rejection := data.facts["gateway.owners"][input.gateway][0].rejection[0]
}

_passing := [offer |
	input.request.scheme == "https"
	some offer in _all
	offer.valid
	[offer.protocol, offer.port] == ["TLS", port]
	match.specificity(offer.hostname, input.request.host)
]

_not_http := {
	"progress": 2,
	"step": "hostname",
	"message": sprintf("a TLS listener takes %s, and only HTTP and gRPC routes are followed", [input.request.host]),
	"nearest": [_described(offer, "protocol") | some offer in _passing],
}

_no_port := {
	"progress": 1,
	"step": "listener",
	"message": sprintf("no valid listener has protocol %s on port %d", [upper(input.request.scheme), input.request.port]),
	"nearest": [_described(offer, "port") | some [_, _, offer] in sort(_by_closeness)],
}

_no_hostname := {
	"progress": 2,
	"step": "hostname",
	"status": 404,
	"message": sprintf("no valid listener on port %d serves %s", [port, input.request.host]),
	"nearest": [_described(offer, "hostname") |
		some [_, _, offer] in sort(_by_closeness)
		offer.port == port
	],
}

_by_closeness := [[[offer.port != port, offer.valid], i, offer] | some i, offer in _all]

_described(offer, field) := {
	"text": sprintf("listener %s: %s on port %v for %s%s", [
		offer.name, offer.protocol, offer.port,
		{true: "any hostname", false: offer.hostname}[offer.hostname == ""],
		_invalidity(offer),
	]),
	"id": offer.owner.id,
	"path": array.concat(offer.path, [field]),
}

_invalidity(offer) := "" if {
	offer.valid
} else := sprintf(", but it is invalid: %s", [concat("; ", {wording.message(fault) |
	some verdict in data.facts["gateway.owners"][offer.owner.id][0].listeners
	verdict.key == offer.key
	some fault in verdict.faults
})])
