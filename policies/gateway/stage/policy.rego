package statute.gateway.stage.policy

import data.statute.core.reference
import data.statute.gateway.model.ancestors
import data.statute.gateway.model.condition
import data.statute.gateway.model.faults
import data.statute.gateway.model.glances
import data.statute.gateway.model.holders
import data.statute.gateway.model.policy
import data.statute.gateway.model.policy_refs
import data.statute.gateway.model.shared_ports
import data.statute.gateway.settings.policy_context

supersedes := {"readiness"}

status := ancestors.status(array.concat(
	[[policy.ancestor(parent, parent.section), each] |
		some target in policy.targets
		some parent in target.parents
		some each in _conditions(target)
	],
	[[merge.ancestor, _merge_condition(merge)] | some merge in policy.merges],
))

glance := glances.policy(status, found | broken)

facts contains {"index": "gateway.unverified", "key": data.subject.id, "value": true} if {
	some fault in (found | broken)
	faults.may_be_unfounded(fault)
}

found contains faults.not_found("policy-target-not-found", target.named, array.concat(target.path, ["name"])) if {
	not _all_found
	some target in policy_refs.named
	reference.absent(target.named)
}

found contains fault if {
	not _all_found
	some fault in policy_refs.misdirected
}

found contains fault if some fault in _refusals

found contains fault if some fault in _overrides

# METADATA
# description: The faults of its settings, each with the `effect` that it has on traffic.
broken contains object.union(fault, {"effect": policy_context.effect(input, target, fault)}) if {
	some target in policy.held
	some fault in policy.broken(target)
}

# As partial rules, these two would be evaluated again for each lookup.
# regal ignore:prefer-set-or-object-rule
_refusals := {target: _refusal(target) | some target in policy.targets}

# regal ignore:prefer-set-or-object-rule
_overrides := {target: _override(target) | some target in policy.held}

# A fast path: there is no need to read the references again.
_all_found if {
	data.params.gateway.fastPaths
	not input.spec.targetRef
	not input.spec.targetSelectors
	is_array(input.spec.targetRefs)
	policy.targets != []
	count(policy.targets) == count(input.spec.targetRefs)
}

_merged := condition.holds("Merged", "Merged with a policy of the same kind")

_conditions(target) := array.concat([_accepted(target)], [each |
	policy.holder(target).id == data.subject.id
	some each in array.concat(
		[_merged | data.facts["gateway.policy_merged"][_key(target, target.section)]],
		[condition.for_all("Overridden", "True", [fault]) | fault := _overrides[target]],
	)
])

_accepted(target) := condition.for_all("Accepted", "False", [fault]) if {
	fault := _refusals[target]
} else := _invalid(policy.broken(target)) if {
	policy.broken(target) != set()
	not policy.is_merging(target)
} else := condition.holds("Accepted", "The policy is accepted")

_invalid(causes) := condition.for_all("Accepted", "False", {faults.because(fault, "Invalid") | some fault in causes})

_merge_condition(merge) := _invalid(merge.broken) if {
	merge.broken != set()
} else := _merged if {
	merge.upper
}

_refusal(target) := policy_refs.fault(target, {
	"rule": "policy-target-not-found",
	"what": "no-such-section",
	"reason": "TargetNotFound",
	"path": array.concat(target.path, ["sectionName"]),
	"compared": target.sections,
}) if {
	not target.section_exists
} else := policy_refs.conflict(target, policy.holder(target)) if {
	policy.holder(target).id != data.subject.id
} else := shared_ports.fault(target)

_key(target, section) := holders.key(data.subject.kind, target.named.id, section)

_override(target) := policy_refs.fault(target, {
	"rule": "policy-overridden",
	"reason": "Overridden",
	"narrower": narrower,
}) if {
	narrower := _narrower(target.named.id, target.section)
	count(narrower) > 0
}

_narrower(id, own) := {claim.policy |
	some section in ({own} | {"*" | own != ""})
	claims := data.facts["gateway.policy_narrower"][holders.key(data.subject.kind, id, section)]
	merged_routes := {route | some route in data.facts["gateway.policy_merged"][holders.key(data.subject.kind, id, own)]}
	some claim in claims
	not claim.route in merged_routes
}
