# METADATA
# description: |
#   Checks the listeners of a Gateway and its ListenerSets together. For each of those owners it
#   publishes what routes need, and apart from that, so that routes do not depend on it, the rest.
package statute.gateway.stage.listeners

import data.statute.core.reference
import data.statute.gateway.model.class
import data.statute.gateway.model.conflicts
import data.statute.gateway.model.faults
import data.statute.gateway.model.gateway
import data.statute.gateway.model.listener_conditions
import data.statute.gateway.model.listener_faults
import data.statute.gateway.model.listeners
import data.statute.gateway.model.merged
import data.statute.gateway.model.namespaces
import data.statute.gateway.model.tls_overlap
import data.statute.lib.group

facts := [{"index": index, "key": id, "value": published} |
	some id, holder in _owners
	some index, published in {"gateway.parents": _parent(id, holder), "gateway.owners": _verdict(id, holder)}
]

_owners := object.union({data.subject.id: input}, {reference.to(set).id: set | some set in listeners.sets})

_by_owner := group.by_key([[listener.owner.id, listener] |
	not gateway.rejection
	class.behaviours.programs
	some listener in listeners.declared
])

_listeners_of(id) := object.get(_by_owner, id, [])

_state(id, holder) := "rejected" if {
	gateway.rejection
} else := "not-allowed" if {
	id != data.subject.id
	not listeners.admits(holder)
} else := "serving" if {
	class.behaviours.programs
} else := "unmanaged"

_parent(id, holder) := {
	"id": id,
	"gateway": data.subject.id,
	"target": reference.to(holder),
	"assumed": reference.namespace_assumed(holder),
	"state": _state(id, holder),
	"has_error": [fault | some fault in (_faults(id, holder) | gateway.found); faults.is_error(fault)] != [],
	"profile": class.profile_name,
	"controller": class.controller,
	"envoy_proxy": [reference.related(reference.to(gateway.envoy_proxy)) | gateway.envoy_proxy],
	"merged_into": [merged.into | merged.into],
	"listeners": [_offer(listener) | some listener in _listeners_of(id)],
}

_offer(listener) := object.union(
	object.filter(listener, ["key", "name", "port", "protocol", "hostname", "mode", "namespaces", "path"]),
	{
		"kinds": _taken_kinds(listener),
		"valid": listener_conditions.valid(listener),
		"hostnames_on_port": object.get(_hostnames, [listener.port], {}),
	},
)

_taken_kinds(listener) := [reference.short_kind(kind) | some kind in data.statute.gateway.route_kinds] if {
	listener_faults.has_vendors_protocol(listener)
} else := listener.kinds

_hostnames[port] := group.by_key(pairs) if {
	class.behaviours.reserves_hostnames
	some port, pairs in group.by_key([[listener.port, [listener.hostname, listener.key]] |
		some listener in listeners.declared
	])
}

_verdict(id, holder) := {
	"faults": _faults(id, holder),
	"rejection": [gateway.rejection | gateway.rejection],
	"listeners": [_listener_verdict(listener) | some listener in _listeners_of(id)],
}

_listener_verdict(listener) := {
	"key": listener.key,
	"name": listener.name,
	"kinds": listener.kinds,
	"valid": listener_conditions.valid(listener),
	"faults": array.concat(listener.faults, [fault | fault := conflicts.lost[listener.key]]),
	"conditions": listener_conditions.of(listener),
}

_faults(id, holder) := {_refusal(holder)} if {
	_state(id, holder) == "not-allowed"
} else := {fault |
	some listener in _listeners_of(id)
	some list in [
		listener.faults,
		[found[listener.key] | some found in [conflicts.lost, tls_overlap.found]],
		[faults.keyed(verdict.note, [listener.name, verdict.named.id]) | some verdict in listener.certificates],
	]
	some fault in list
	fault.rule
}

_refusal(listener_set) := object.union(_ground(listener_set), {
	"rule": "listenerset-not-allowed",
	"reason": "NotAllowed",
	"path": ["spec", "parentRef"],
	"related": [reference.related(reference.to(input))],
	"compared": [listeners.set_rule, listener_set.metadata.namespace],
	"gateway": reference.to(input),
	"allowed": listeners.set_rule,
	"namespace": listener_set.metadata.namespace,
})

_ground(listener_set) := {"what": "unsupported", "class": class.target.name} if {
	not class.behaviours.listener_sets
} else := {"what": "namespace", "unverified": "not-in-input"} if {
	not data.params.complete
	namespaces.labels_unseen(listeners.set_rule, listener_set.metadata.namespace)
} else := {"what": "namespace"}
