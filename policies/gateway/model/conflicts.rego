# METADATA
# description: Which listeners of one Gateway lose a port or a hostname to another.
package statute.gateway.model.conflicts

import data.statute.core.reference
import data.statute.gateway.model.class
import data.statute.gateway.model.listeners
import data.statute.gateway.model.merged
import data.statute.lib.group

# METADATA
# description: The fault of each loser, by its key. A loser keeps its first reason, since later steps leave it out.
lost := object.union_n([_lost_to_merged, _lost_family, _lost_hostname, _lost_port])

_contenders := [listener |
	some listener in listeners.declared
	listener.family != ""
	true in {listener.sound, class.behaviours.invalid_listeners_conflict}
]

_lost_family[listener.key] := _fault(listener, other, "family") if {
	some on_port in group.by_key([[listener.port, listener] | some listener in _contenders; listener.family != "udp"])
	count({listener.family | some listener in on_port}) > 1

	some listener in _family_losers(on_port)
	other := [each | some each in on_port; each.family != listener.family][0]
}

_family_losers(on_port) := on_port if {
	count(_families(on_port, data.subject.id)) > 1
} else := [listener | some listener in on_port; listener.family != on_port[0].family] if {
	on_port[0].own
} else := [listener | some listener in on_port; not _keeps_family(listener, on_port, mixed)] if {
	mixed := {id | some id in {listener.owner.id | some listener in on_port}; count(_families(on_port, id)) > 1}
}

_families(on_port, id) := {listener.family | some listener in on_port; listener.owner.id == id}

_keeps_family(listener, on_port, mixed) if {
	not listener.owner.id in mixed
	listener.family == [other.family | some other in on_port; not other.owner.id in mixed][0]
}

_remaining(families) := [listener |
	losers := object.keys(_lost_family)
	some listener in _contenders
	listener.family in families
	not listener.key in losers
]

_lost_hostname[listener.key] := _fault(listener, _first_other(alike, listener), "hostname") if {
	some alike in group.by_key([[[listener.port, listener.hostname], listener] |
		some listener in _remaining({"http", "tls"})
	])
	count(alike) > 1

	some listener in _hostname_losers(alike)
}

# The Gateway's own listeners come first.
_hostname_losers(alike) := alike if {
	alike[1].own
} else := alike if {
	not alike[0].own
	count({listener.owner.id | some listener in alike}) < count(alike)
} else := array.slice(alike, 1, count(alike))

_lost_port[listener.key] := _fault(listener, _first_other(alike, listener), "port") if {
	some alike in group.by_key([[[listener.port, listener.family], listener] |
		some listener in _remaining({"tcp", "udp"})
	])
	count(alike) > 1

	some listener in _port_losers(alike)
}

_port_losers(alike) := alike if {
	not class.behaviours.first_keeps_port
	alike[0].owner == alike[1].owner
} else := array.slice(alike, 1, count(alike))

_lost_to_merged[listener.key] := _fault(listener, merged.holder(listener), "hostname") if {
	merged.into
	some listener in _contenders
}

_first_other(alike, listener) := alike[0] if {
	alike[0].key != listener.key
} else := alike[1]

_steps := {
	"family": {"reason": "ProtocolConflict", "field": "protocol"},
	"hostname": {"reason": "HostnameConflict", "field": "hostname"},
	"port": {"reason": "ProtocolConflict", "field": "port"},
}

_fault(listener, other, step) := {
	"rule": "listener-conflict",
	"what": step,
	"reason": _steps[step].reason,
	"path": array.concat(listener.path, [_steps[step].field]),
	"key": listener.name,
	"related": [reference.related(other.owner) | other.owner.id != listener.owner.id],
	"curable": false,
	"compared": [[each.port, each.protocol, each.hostname] | some each in [listener, other]],
	"listener": object.filter(listener, ["name", "port", "protocol", "hostname"]),
	"other": object.filter(other, ["name", "protocol", "hostname", "owner"]),
}
