# METADATA
# description: Plain HTTP listeners on one port share a connection manager, so client settings cannot differ among them.
package statute.gateway.model.shared_ports

import data.statute.gateway.model.holders
import data.statute.gateway.model.merged
import data.statute.gateway.model.policy_refs

# METADATA
# description: Why a ClientTrafficPolicy cannot apply to a target that it holds.
fault(target) := policy_refs.fault(target, object.union(shared, {
	"rule": "policy-invalid",
	"what": "shared-port",
	"reason": "Invalid",
	"compared": shared.port,
})) if {
	input.kind == "ClientTrafficPolicy"
	plain := _plain_listeners(target.parents[0].gateway)

	shared := [{"inside": inside.name, "port": inside.port, "outside": outside.name} |
		some inside in plain
		_applies(target, inside)
		some outside in _outside(target, inside, plain)
	][0]
}

_plain_listeners(gateway_id) := [{"owner": id, "name": listener.name, "port": listener.port, "protocol": "HTTP"} |
	some id in array.concat([gateway_id], [member.id | some member in data.facts["gateway.sets"][gateway_id]])
	some listener in data.facts["gateway.parents"][id][0].listeners
	listener.valid
	listener.protocol == "HTTP"
]

_outside(target, inside, plain) := array.concat(
	[other | some other in plain; other.port == inside.port; not _is_inside(target, other)],
	[merged.other("gateway.merged_ports", merged.key(name, inside, ""), target.parents[0].gateway) |
		some name in target.parents[0].merged_into
	],
)

_is_inside(target, _) if [target.named.id, target.section] == [target.parents[0].gateway, ""]

_is_inside(target, listener) if {
	target.named.id == listener.owner
	target.section in {"", listener.name}
}

_applies(target, listener) if [target.named.id, target.section] == [listener.owner, listener.name]

_applies(target, listener) if {
	[target.named.id, target.section] == [listener.owner, ""]
	not holders.of(data.subject.kind, listener.owner, listener.name)
}
