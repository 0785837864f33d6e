package statute.gateway.stage.route

import data.statute.gateway.model.attachment
import data.statute.gateway.model.backend
import data.statute.gateway.model.glances
import data.statute.gateway.model.matches
import data.statute.gateway.model.reference
import data.statute.gateway.model.route_backends
import data.statute.gateway.model.route_problems
import data.statute.gateway.model.route_rules
import data.statute.gateway.model.route_status

supersedes := {"readiness"}

status := {"parents": [_written(entry.parent, entry.ref, route_status.healthy) | some entry in attachment.entries]} if {
	route_status.flawless
} else := {"parents": [_written(entry.parent, entry.ref, route_status.conditions(entry)) |
	some entry in attachment.entries
]}

_written(parent, ref, conditions) := object.union(parent.controller, {"parentRef": ref, "conditions": conditions})

problems := set() if {
	route_status.flawless
} else := route_problems.found

glance := glances.unattached(problems) if {
	attachment.entries == []
} else := {
	"text": glances.text(conditions, glances.attached(problems)),
	"health": glances.health(conditions, problems),
	"under": attachment.entries[0].parent.id,
} if {
	conditions := [found | some parent in status.parents; some found in parent.conditions]
}

facts := array.flatten([_attached, _claimed]) if {
	problems == set()
	route_status.unremarkable
} else := array.flatten([_attached, _claimed, [fact | some fact in _remarks]])

# The standard profile counts a route once, and Envoy Gateway once for each parentRef.
_counted contains [listener.key, repeat] if {
	some entry in attachment.entries
	_counts(entry)
	repeat := {"standard": 0, "envoy": entry.index}[entry.parent.profile]
	some [listener, _] in entry.reached
}

_attached := [{"index": "gateway.attached", "key": group, "value": [data.subject.id, listener]} |
	some [group, listener] in _groups(_counted)
]

_groups(counted) := [[concat(" ", [listener, data.subject.namespace]), listener] | some [listener, _] in counted]

_claimed := [{"index": "gateway.claims", "key": concat(" ", [place, host, claim]), "value": [age, id, i, at]} |
	id := data.subject.id
	age := [reference.subject_created, data.subject.namespace, data.subject.name]
	some entry in attachment.entries
	i := entry.index
	claims := _claims(entry.parent.profile)

	some [listener, hostnames] in entry.reached
	listener.valid
	place := listener.key
	some host in hostnames
	some [claim, at] in claims
]

_remarks contains fact if {
	not route_status.unremarkable
	some fact in _backend_facts
}

_remarks contains {"index": "gateway.doubted_routes", "key": data.subject.id, "value": true} if problems[_].doubtful

_counts(entry) if {
	route_status.flawless
} else if {
	route_status.conditions(entry)[0].status == "True"
} else if {
	count(route_rules.filtered) + count(route_rules.bad_patterns) > 0
	[entry.parent.profile, input.kind] == ["envoy", "HTTPRoute"]
}

# What the route takes on a listener, and where it says so: a match, or all of a TCP or UDP listener.
_claims(profile) := _matched(route_rules.outlines, _dropped(profile)) if {
	route_rules.is_http
} else := [[input.kind, []] |
	input.kind != "TLSRoute"
	not route_status.refuses_rules(profile)
]

_matched(rules, dropped) := [[concat(" ", [input.kind, matches.key(match)]), [r, m]] |
	some r, rule in rules
	not dropped[r]
	some m, match in matches.of(rule)
]

_dropped(profile) := set() if {
	route_status.unremarkable
} else := route_rules.dropped(profile)

_carrying := [[entry, use] |
	some entry in attachment.entries
	not route_status.refuses_rules(entry.parent.profile)
	some use in route_backends.uses(entry.parent.profile)
	route_backends.carries_traffic(use)
]

_backend_facts contains {"index": "gateway.tls_uses", "key": policy.id, "value": ancestor} if {
	some [entry, use] in _carrying
	policy := reference.to(backend.tls_policy(use))
	ancestor := object.union(entry.parent.controller, {"ancestorRef": _ancestor_ref(entry)})
}

_backend_facts contains {"index": "gateway.podless_backends", "key": id, "value": _label} if {
	some use in route_backends.uses("standard")
	id := backend.target(use).id
	data.facts["gateway.podless"][id]
	route_backends.carries_traffic(use)
}

_label := reference.label(reference.to(input))

_ancestor_ref(entry) := entry.ref if {
	entry.parent.profile == "envoy"
} else := reference.in_full(entry.parent.target)
