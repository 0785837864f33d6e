# METADATA
# description: |
#   Follows `input.request` through the Gateway named `input.gateway`, or through each one
#   if that is empty. Whatever has an `id` and a `path` is a place for the host to locate.
package statute.gateway.question.trace

import data.statute.core.reference
import data.statute.gateway.trace.failure
import data.statute.gateway.trace.listener
import data.statute.gateway.trace.match
import data.statute.gateway.trace.outcome
import data.statute.gateway.trace.passage
import data.statute.gateway.trace.policies
import data.statute.gateway.trace.rule

answer := {"gateways": object.keys(_gateways), "traces": [_through(id, input.request) |
	some name, id in _gateways
	input.gateway in {"", name}
]}

_through(id, request) := found if found := _trace with input as {"gateway": id, "request": request}

_gateways[concat("/", [named.namespace, named.name])] := named.id if {
	some there in data.objects["gateway.networking.k8s.io/Gateway"]
	some found in there
	named := reference.to(found)
}

_trace := object.union_n([
	{"gateway": _place(listener.parent.target, []), "passes": passage.objects, "notes": passage.notes},
	_listener,
	_rule,
	_end,
])

_place(named, path) := {
	"name": concat("/", [named.namespace, named.name]),
	"kind": reference.short_kind(named.kind),
	"id": named.id,
	"path": path,
}

default _listener := {}

_listener := {
	"listener": {"name": listener.chosen.name, "id": listener.chosen.owner.id, "path": listener.chosen.path},
	"policies": policies.in_effect,
}

default _rule := {}

_rule := {
	"route": _place(reference.to(rule.winner.route), []),
	"rule": {
		"index": rule.winner.rule,
		"text": match.words(rule.winner.match),
		"id": rule.winner.id,
		"path": rule.winner.path,
	},
	"losers": rule.losers,
	"namesHost": rule.winner.hostname != "",
}

_end := {"failure": listener.failure} if {
	listener.failure
} else := {"failure": failure.not_found} if {
	failure.not_found
} else := found if {
	winner := rule.winner
	request := object.union(input.request, {"port": listener.port})
	name := listener.parent.profile
	found := outcome.of(winner, request, name) with input as winner.route
}
