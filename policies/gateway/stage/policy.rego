package statute.gateway.stage.policy

import data.statute.gateway.model.ancestors
import data.statute.gateway.model.condition
import data.statute.gateway.model.glances
import data.statute.gateway.model.holders
import data.statute.gateway.model.missing
import data.statute.gateway.model.policy
import data.statute.gateway.model.policy_refs
import data.statute.gateway.model.reference
import data.statute.gateway.model.shared_ports
import data.statute.lib.words

supersedes := {"readiness"}

status := ancestors.status(array.concat(
	[[policy.ancestor(parent, parent.section), found] |
		some target in policy.targets
		some parent in target.parents
		some found in _conditions(target)
	],
	[[merge.ancestor, _merge_condition(merge)] | some merge in policy.merges],
))

glance := glances.policy(status, problems)

facts contains {"index": "gateway.doubted", "key": data.subject.id, "value": true} if problems[_].doubtful

problems contains missing.problem(target.named, target.path, "policy-target-not-found", "") if {
	not _all_found
	some target in policy_refs.named
	reference.absent(target.named)
}

problems contains problem if {
	not _all_found
	some problem in policy_refs.misdirected
}

problems contains problem if some problem in _refusals

problems contains object.union(problem, {"cause": "policy-invalid"}) if {
	policy.held != []
	some problem in policy.broken

	# One with no cause is another object's to fix.
	problem.cause
}

problems contains problem if some problem in _overrides

# As partial rules, these two would be evaluated again for each lookup.
# regal ignore:prefer-set-or-object-rule
_refusals := {target: _refusal(target) | some target in policy.targets}

# regal ignore:prefer-set-or-object-rule
_overrides := {target: _override(target) | some target in policy.held}

# Then there is no need to read the references again.
_all_found if {
	not input.spec.targetRef
	not input.spec.targetSelectors
	is_array(input.spec.targetRefs)
	policy.targets != []
	count(policy.targets) == count(input.spec.targetRefs)
}

_merged := condition.holds("Merged", "Merged with a policy of the same kind")

_conditions(target) := array.concat([_accepted(target)], [found |
	policy.holder(target).id == data.subject.id
	some found in array.concat(
		[_merged | data.facts["gateway.policy_merged"][_key(target, target.section)]],
		[condition.holds("Overridden", problem.message) | problem := _overrides[target]],
	)
])

_accepted(target) := condition.fails("Accepted", object.get(problem, "reason", "Invalid"), problem.message) if {
	problem := _refusals[target]
} else := _invalid(policy.broken) if {
	policy.broken != set()
	not policy.is_merging(target)
} else := condition.holds("Accepted", "The policy is accepted")

_invalid(broken) := condition.fails("Accepted", "Invalid", concat("; ", {problem.message | some problem in broken}))

_merge_condition(merge) := _invalid(merge.broken) if {
	merge.broken != set()
} else := _merged if {
	merge.upper
}

_refusal(target) := {
	"cause": "policy-target-not-found",
	"reason": "TargetNotFound",
	"path": array.concat(target.path, ["sectionName"]),
	"message": sprintf("%s has no section named %s", [reference.label(target.named), target.section]),
	"fix": sprintf("remove sectionName, or use the name of a listener or rule: [%s]", [words.some_of(target.sections)]),
} if {
	not target.section_exists
} else := {
	"cause": "policy-conflict",
	"reason": "Conflicted",
	"path": target.path,
	"message": sprintf("%s already applies to %s", [older, _label(target)]),
	"fix": "merge the two policies, or narrow one to a listener, route or rule; the older wins, then the first by name",
} if {
	policy.holder(target).id != data.subject.id
	older := reference.id_label(policy.holder(target).id)
} else := shared_ports.problem(target)

_label(target) := reference.label(target.named) if {
	target.section == ""
} else := sprintf("section %s of %s", [target.section, reference.label(target.named)])

_key(target, section) := holders.key(data.subject.kind, target.named.id, section)

_override(target) := {
	"cause": "policy-overridden",
	"path": target.path,
	"message": sprintf("part of %s has a narrower %s instead: %s", [_label(target), input.kind, words.some_of(narrower)]),
	"fix": "if both should apply, set mergeType on a route's policy, or repeat these settings in the narrower one",
} if {
	narrower := _narrower(target.named.id, target.section)
	count(narrower) > 0
}

_narrower(id, own) := {name |
	some section in ({own} | {"*" | own != ""})
	claims := data.facts["gateway.policy_narrower"][holders.key(data.subject.kind, id, section)]
	merged := {route | some route in data.facts["gateway.policy_merged"][holders.key(data.subject.kind, id, own)]}
	some [name, route] in claims
	not route in merged
}
