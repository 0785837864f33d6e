# METADATA
# description: The Envoy Gateway policy that is the subject, once every policy has laid its claims.
package statute.gateway.model.policy

import data.statute.gateway.model.holders
import data.statute.gateway.model.kinds
import data.statute.gateway.settings.policy_context
import data.statute.gateway.settings.policy_settings
import data.statute.lib.value

default targets := []

targets := data.facts["gateway.policy_targets"][data.subject.id]

# METADATA
# description: The policy of this kind that holds a target.
holder(target) := holders.of(data.subject.kind, target.named.id, target.section)

held := [target | some target in targets; holder(target).id == data.subject.id]

# METADATA
# description: The faults that keep it from applying to a target.
broken(target) := _own | policy_context.invalid(input, target)

_own := policy_settings.invalid(input)

# METADATA
# description: Whether a target is a route.
is_route(target) if target.named.kind in data.statute.gateway.route_kinds

# METADATA
# description: Whether a held target is checked listener by listener, together with the policy above it.
is_merging(target) if {
	is_route(target)
	value.text(input.spec, "mergeType") != ""
}

# METADATA
# description: One for each listener under a merging target, with the `upper` policy if any and what is `broken`.
merges := [object.union(merge, {"broken": union({broken(target), _inherited(merge)})}) |
	input.spec.mergeType
	some target in held
	is_merging(target)
	some parent in target.parents
	some listener in parent.admitting

	merge := object.union(
		{"route": target.named.id, "ancestor": ancestor(parent, listener)},
		{"upper": above | above := holders.above(data.subject.kind, parent, listener)},
	)
]

# The upper policy's faults count under the top-level fields that this one leaves to it.
_inherited(merge) := {fault |
	some fault in policy_settings.invalid(merge.upper.object)
	object.get(input.spec, fault.path[1], null) == null
}

# METADATA
# description: The entry of a status for a Gateway or ListenerSet, written in full.
ancestor(parent, section) := object.union(parent.controller, {"ancestorRef": object.union(
	kinds.in_full(parent.target),
	{"sectionName": section | section != ""},
)})
