# METADATA
# description: Which rule on the chosen listener takes `input.request`, and why the others do not.
package statute.gateway.trace.rule

import data.statute.core.reference
import data.statute.gateway.model.age
import data.statute.gateway.model.attached_routes
import data.statute.gateway.model.attachment
import data.statute.gateway.model.matches
import data.statute.gateway.model.route_rules
import data.statute.gateway.model.route_status
import data.statute.gateway.profile
import data.statute.gateway.trace.absence
import data.statute.gateway.trace.listener
import data.statute.gateway.trace.match

http_routes := [route |
	some kind in ["gateway.networking.k8s.io/HTTPRoute", "gateway.networking.k8s.io/GRPCRoute"]
	some there in data.objects[kind]
	some route in there
]

attached contains id if some id in attached_routes.ids(listener.chosen.key)

# Only these can be candidates, or be missed by whoever sent the request.
_for_host := [route |
	some route in http_routes
	match.fitting_hostname(_hostnames(route), input.request.host)
]

_hostnames(route) := route.spec.hostnames if {
	route.spec.hostnames[0]
} else := [""]

_served(key) := {name |
	some entry in attachment.entries
	route_status.conditions(entry)[0].status == "True"
	some reached in entry.reached
	reached.listener.key == key
	some name in reached.hostnames
}

# METADATA
# description: Every match that is served on the listener for the host, with what it finds `unmet`.
offers := [offer |
	key := listener.chosen.key
	some route in _for_host
	reference.to(route).id in attached

	names := _served(key) with input as route
	rules := route_rules.rules with input as route
	name := match.fitting_hostname(names, input.request.host)

	some r, rule in rules
	some m, written in matches.of(rule)
	wanted := match.normalised(written, route.kind)

	offer := {
		"route": route,
		"rule": r,
		"hostname": name,
		"match": wanted,
		"unmet": match.unmet(wanted, input.request),
		"id": reference.to(route).id,
		"path": ["spec", "rules", r, "matches", m],
	}
]

_precedence(offer) := array.flatten([
	match.criterion(match.specificity(offer.hostname, input.request.host), "a more specific hostname"),
	match.precedence(offer.match, _behaviours),
	[match.criterion(offer.route.kind == "GRPCRoute", "an HTTPRoute") | _behaviours.http_before_grpc],
	match.criterion(age.of(offer.route)[0], "an older route"),
	match.criterion(age.of(offer.route), "a route that is first by namespace and name"),
	match.criterion(offer.path, "an earlier rule"),
])

_behaviours := profile.table[listener.parent.profile]

_ranks(offer) := [step.rank | some step in _precedence(offer)]

_ranked := [offer | some [_, offer] in sort([[_ranks(offer), offer] | some offer in offers; offer.unmet == []])]

winner := _ranked[0]

losers := array.concat([route.note | winner; some route in absent; route.matches; route.fault], _outranked)

_outranked := [described(offer, sprintf("(%s) loses to %s", [match.words(offer.match), why])) |
	some offer in array.slice(_ranked, 1, count(_ranked))
	[offer.id, offer.rule] != [winner.id, winner.rule]

	best := _precedence(winner)
	why := [best[i].why | some i, rank in _ranks(offer); rank != best[i].rank][0]
]

# METADATA
# description: A note on an offer.
described(offer, remark) := {
	"text": sprintf("%s rule %d %s", [_label(offer.route), offer.rule, remark]),
	"id": offer.id,
	"path": offer.path,
}

_label(route) := reference.label(reference.to(route))

# METADATA
# description: Routes for the host that the listener does not serve, each with a `note` and whether it `matches`.
absent := [{"note": note, "fault": why.fault, "matches": _would_match(route)} |
	[chosen, host] := [listener.chosen, input.request.host]
	served := {offer.id | some offer in offers}
	some route in _for_host
	id := reference.to(route).id
	not id in served

	why := absence.of(chosen, host) with input as route
	note := {"text": concat(" ", [_label(route), why.text]), "id": id, "path": why.path}
]

_would_match(route) if {
	rules := route_rules.rules with input as route
	some rule in rules
	some written in matches.of(rule)
	match.unmet(match.normalised(written, route.kind), input.request) == []
} else := false
