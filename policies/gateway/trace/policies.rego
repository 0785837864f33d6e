# METADATA
# description: The policies in effect for the request.
package statute.gateway.trace.policies

import data.statute.core.reference
import data.statute.gateway.model.condition
import data.statute.gateway.model.holders
import data.statute.gateway.trace.listener
import data.statute.gateway.trace.outcome
import data.statute.gateway.trace.rule
import data.statute.lib.value

in_effect := array.concat(
	[found | some kind in data.statute.gateway.policy_kinds; some found in _of_kind(kind)],
	[_described(policy, "on the connection to a backend") | some policy in _tls_policies],
)

_tls_policies := found if {
	winner := rule.winner
	name := listener.parent.profile
	found := outcome.tls_policies(winner, name) with input as winner.route
}

_of_kind(kind) := array.concat([_held(narrow)], [_described(wider.object, "merged into the route's") |
	value.text(narrow.object.spec, "mergeType") != ""
	wider := holders.above(kind, listener.chosen.owner, listener.chosen.name)
]) if {
	narrow := [holders.of(kind, rule.winner.id, section) |
		some section in array.concat([name | name := rule.winner.route.spec.rules[rule.winner.rule].name], [""])
	][0]
} else := [_held(holders.above(kind, listener.chosen.owner, listener.chosen.name))]

_held(holder) := _described(holder.object, concat("", [
	"on ",
	concat("", [sprintf("section %s of ", [holder.section]) | holder.section != ""]),
	reference.label(reference.from_id(holder.target)),
]))

_described(policy, scope) := {
	"text": sprintf("%s, %s%s", [reference.label(named), scope, concat("", refusals)]),
	"id": named.id,
	"path": [],
} if {
	named := reference.to(policy)
	refusals := {sprintf("; %s", [condition.brief(found)]) |
		some ancestor in data.computed[named.id].status.ancestors
		ancestor.ancestorRef.name in {listener.parent.target.name, listener.chosen.owner.target.name}
		some found in ancestor.conditions
		condition.unhealthy(found)
	}
}
