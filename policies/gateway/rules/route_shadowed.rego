# METADATA
# title: Another route gets these requests
# description: >-
#   Of two routes with the same hostname and match on one listener, or two TCPRoutes or UDPRoutes on one, only the
#   older gets traffic. Envoy Gateway gives it to an HTTPRoute before a GRPCRoute, whatever their age.
# custom:
#   severity: warning
#   kinds: [HTTPRoute, GRPCRoute, TCPRoute, UDPRoute]
package statute.gateway.rules["route-shadowed"]

import data.statute.core.reference
import data.statute.gateway.model.attachment
import data.statute.gateway.model.matches
import data.statute.gateway.model.route_rules
import data.statute.gateway.stage.overlap
import data.statute.lib.result
import data.statute.lib.words

report.overlap contains result.violation(rego.metadata.chain(), finding) if {
	some [r, m] in {lost.at | some lost in overlap.lost}

	winners := {reference.from_id(lost.other) | some lost in overlap.lost; lost.at == [r, m]}
	finding := {
		"path": ["spec", "rules", r, "matches", m],
		"key": matches.key(matches.of(route_rules.rules[r])[m], input.kind),
		"related": winners,
		"compared": attachment.hostnames,
		"message": sprintf("%s has the same hostname and match on this listener, and gets the requests", [
			words.some_of({reference.label(winner) | some winner in winners}),
		]),
		"fix": _fix(winners),
	}
}

report.overlap contains result.violation(rego.metadata.chain(), finding) if {
	some lost in overlap.lost
	lost.at == []

	winner := reference.from_id(lost.other)
	finding := {
		"path": ["spec", "parentRefs", lost.parent],
		"key": lost.other,
		"related": [winner],
		"message": sprintf("%s is on the same listener, and gets all its traffic", [reference.label(winner)]),
		"fix": "give each route a listener of its own",
	}
}

_fix(winners) := "give the GRPCRoute a hostname of its own, or match its services by name" if {
	some winner in winners
	winner.kind != data.subject.kind
} else := "change the hostname or the match, or remove one of the two; the older route wins, then the first by name"
