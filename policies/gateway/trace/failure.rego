# METADATA
# description: Why no rule on the chosen listener takes `input.request`, and what came nearest.
package statute.gateway.trace.failure

import data.statute.core.reference
import data.statute.gateway.trace.listener
import data.statute.gateway.trace.rule

not_found := {
	"progress": 4,
	"step": "match",
	"status": 404,
	"message": sprintf("no rule for %s matches %s %s", [input.request.host, input.request.method, input.request.path]),
	"nearest": array.flatten([_absent(true), _unmatched, _absent(false)]),
} if {
	rule.offers != []
	not rule.winner
} else := {
	"progress": 3,
	"step": "route",
	"status": 404,
	"message": sprintf("no accepted route on listener %s serves %s", [listener.chosen.name, input.request.host]),
	"nearest": array.flatten([_absent(true), _absent(false), [found | some [_, found] in sort(_other_hostnames)]]),
} if {
	not rule.winner
}

# A route that is for the host, but is not served here, is most often the real cause.
_absent(matching) := [route.note | some route in rule.absent; route.matches == matching]

_unmatched := [rule.described(offer, sprintf("wants %s", [concat(", ", offer.unmet)])) |
	some [_, _, offer] in sort([[_distance(offer), i, offer] | some i, offer in rule.offers])
]

_distance(offer) := [0 - _shared_start(path, input.request.path), count(offer.unmet), count(path)] if {
	path := offer.match.path.value
}

_shared_start(a, b) := max({length |
	some length in numbers.range(0, count(a))
	startswith(b, substring(a, 0, length))
})

_other_hostnames := [[closeness, found] |
	some route in rule.http_routes
	named := reference.to(route)
	named.id in rule.attached
	some i, name in route.spec.hostnames

	closeness := 0 - _shared_start(name, input.request.host)
	found := {
		"text": sprintf("%s serves %s", [reference.label(named), name]),
		"id": named.id,
		"path": ["spec", "hostnames", i],
	}
]
