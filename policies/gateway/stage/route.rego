package statute.gateway.stage.route

import data.statute.core.reference
import data.statute.gateway.model.age
import data.statute.gateway.model.attachment
import data.statute.gateway.model.backend
import data.statute.gateway.model.faults
import data.statute.gateway.model.glances
import data.statute.gateway.model.kinds
import data.statute.gateway.model.matches
import data.statute.gateway.model.mesh
import data.statute.gateway.model.redirects
import data.statute.gateway.model.route_backends
import data.statute.gateway.model.route_faults
import data.statute.gateway.model.route_filters
import data.statute.gateway.model.route_rules
import data.statute.gateway.model.route_status
import data.statute.gateway.profile

supersedes := {"readiness"}

status := {"parents": [_written(entry.parent, entry.ref, route_status.healthy) | some entry in attachment.entries]} if {
	route_status.fast_path
} else := {"parents": array.concat(
	[_written(entry.parent, entry.ref, route_status.conditions(entry)) | some entry in attachment.entries],
	[_written({"controller": mesh.controller}, entry.ref, route_status.mesh_conditions(entry)) |
		some entry in mesh.entries
	],
)}

_written(parent, ref, conditions) := object.union(parent.controller, {"parentRef": ref, "conditions": conditions})

found := set() if {
	route_status.fast_path
} else := route_faults.found

glance := glances.unattached(found) if {
	status.parents == []
} else := {
	"text": glances.text(conditions, glances.attached(found)),
	"health": glances.health(conditions, found),
	"under": _under,
} if {
	conditions := [each | some parent in status.parents; some each in parent.conditions]
}

default _under := ""

_under := attachment.entries[0].parent.id

facts := array.concat(_attached, _claimed) if {
	route_status.fast_path
	count(_claimed) < most_claims
} else := array.flatten([_attached, _claimed, [fact | some fact in _remarks]])

_counted contains [reached.listener.key, _repeat(entry.parent.profile, entry.index)] if {
	some entry in attachment.entries
	_counts(entry)
	some reached in entry.reached
}

_repeat(name, index) := index if {
	profile.table[name].counts_each_parent_ref
} else := 0

_attached := [{"index": "gateway.attached", "key": key, "value": [listener, data.subject.id]} |
	some [listener, _] in _counted
	key := concat(" ", [listener, data.subject.namespace])
]

_counts(entry) if {
	route_status.fast_path
} else if {
	route_status.conditions(entry)[0].status == "True"
} else if {
	input.kind == "HTTPRoute"
	profile.table[entry.parent.profile].counts_dropped_routes
}

# A route may have 32 parents of 64 listeners, 16 hostnames and 128 matches. Their product would take gigabytes.
most_claims := 4096

_claimed := [{"index": "gateway.claims", "key": concat(" ", [place, key]), "value": [rank, at, id, index]} |
	some i, [index, name, place] in _places
	id := data.subject.id
	claims := _claims(name)
	i * count(claims) < most_claims
	rank := [_rank(name), age.of_subject]
	some [key, at] in claims
]

_places := [[entry.index, entry.parent.profile, concat(" ", [reached.listener.key, host])] |
	some entry in attachment.entries
	some reached in entry.reached
	reached.listener.valid
	some host in reached.hostnames
	_may_be_contested(host, reached.listener.hostname)
]

# Another route serves a hostname only if it names it too, or takes it from the listener.
_may_be_contested(host, offered) if {
	host == offered
} else if {
	data.facts["gateway.shared_hostnames"][host]
}

_rank(name) := 1 if {
	input.kind == "GRPCRoute"
	profile.table[name].http_before_grpc
} else := 0

# What the route takes on a listener, and where it says so: a match, or all of a TCP or UDP listener.
_claims(name) := [[matches.key(match, "HTTPRoute"), [r, m]] |
	some r, rule in route_rules.rules
	some m, match in matches.of(rule)
] if {
	route_status.plain_content
	input.kind == "HTTPRoute"
	profile.table[name].merges_http_and_grpc
} else := _matched(_dropped(name), name) if {
	route_rules.is_http
} else := [[input.kind, []] |
	input.kind != "TLSRoute"
	not route_rules.count_fault(name)
]

_matched(dropped, name) := [[key, [r, m]] |
	kind := [input.kind | not profile.table[name].merges_http_and_grpc]
	some r, rule in route_rules.rules
	not dropped[r]
	cookies := [json.marshal(route_filters.spec(filter).matches) | some filter in rule.filters]
	some m, match in matches.of(rule)
	key := concat(" ", array.flatten([kind, matches.key(match, input.kind), cookies]))
]

_dropped(name) := set() if {
	route_status.plain_content
} else := route_rules.dropped(name)

_remarks contains {"index": "gateway.unverified", "key": data.subject.id, "value": true} if {
	some fault in found
	faults.may_be_unfounded(fault)
}

_remarks contains {"index": "gateway.wide_routes", "key": data.subject.id, "value": true} if {
	count(_claimed) >= most_claims
}

_remarks contains {"index": "gateway.redirect_loops", "key": data.subject.id, "value": loop} if {
	some loop in redirects.loops
}

_remarks contains {"index": "gateway.tls_uses", "key": reference.to(backend.tls_policy(use)).id, "value": user} if {
	some entry in attachment.entries
	not route_rules.count_fault(entry.parent.profile)
	some use in route_backends.uses(entry.parent.profile)
	route_backends.carries_traffic(use)

	ancestor := object.union(entry.parent.controller, {"ancestorRef": _ancestor_ref(entry)})
	user := {"ancestor": ancestor, "profile": entry.parent.profile}
}

_remarks contains {"index": "gateway.unmatched_backends", "key": id, "value": reference.related(data.subject)} if {
	some use in route_backends.uses("standard")
	id := backend.target(use).id
	data.facts["gateway.unmatched_selectors"][id]
	route_backends.carries_traffic(use)
}

_ancestor_ref(entry) := entry.ref if {
	profile.table[entry.parent.profile].ancestor_as_written
} else := kinds.in_full(entry.parent.target)
