# METADATA
# description: HTTPS listeners on one port between which a browser may reuse a connection.
package statute.gateway.model.tls_overlap

import data.statute.core.reference
import data.statute.gateway.model.class
import data.statute.gateway.model.conflicts
import data.statute.gateway.model.hostname
import data.statute.gateway.model.listeners
import data.statute.gateway.model.merged
import data.statute.lib.group

_secure := [listener |
	some listener in listeners.declared
	listener.protocol == "HTTPS"
	listener.sound
	not conflicts.lost[listener.key]
]

_names(listener, "certificates") := {name | some verdict in listener.certificates; some name in verdict.sans}

_names(listener, "hostname") := {listener.hostname}

_covering(name) := hostname.covering(name, class.behaviours.shallow_wildcards) | ({""} - {name})

# Looking names up keeps a thousand listeners on one port from costing a million comparisons.
_holders := group.by_key([[[listener.port, by, name], listener] |
	some listener in _secure
	some by in ["certificates", "hostname"]
	some name in _names(listener, by)
])

_covered := group.by_key([[[listener.port, by, wildcard], listener] |
	some listener in _secure
	some by in ["certificates", "hostname"]
	some name in _names(listener, by)
	some wildcard in _covering(name)
])

_other(listener, by) := [other |
	count(_secure) > 1
	some name in _names(listener, by)
	some others in array.concat(
		[object.get(_covered, [[listener.port, by, name]], [])],
		[_holders[[listener.port, by, wider]] | some wider in (_covering(name) | {name})],
	)
	some other in array.slice(others, 0, 8)
	other.key != listener.key
][0]

_overlap(listener) := _fault(listener, other, "certificate") if {
	other := _other(listener, "certificates")
} else := _fault(listener, other, "hostname") if {
	other := _other(listener, "hostname")
} else := _fault(listener, merged.overlapping(listener), "hostname") if {
	merged.into
}

_fault(listener, other, what) := {
	"rule": "tls-overlap",
	"what": what,
	"reason": {"certificate": "OverlappingCertificates", "hostname": "OverlappingHostnames"}[what],
	"path": array.concat(listener.path, [{"certificate": "tls", "hostname": "hostname"}[what]]),
	"key": listener.name,
	"related": [reference.related(other.owner) | other.owner.id != listener.owner.id],
	"listener": object.filter(listener, ["name", "port"]),
	"other": object.filter(other, ["name", "owner"]),
}

# METADATA
# description: The fault of each overlapping listener, by its key.
found := object.union_n([{listener.key: _overlap(listener)} | some listener in _secure])
