# METADATA
# description: Finds what an Envoy Gateway policy targets, and lays claim to it.
package statute.gateway.stage.policy_target

import data.statute.core.reference
import data.statute.gateway.model.age
import data.statute.gateway.model.attachment
import data.statute.gateway.model.holders
import data.statute.gateway.model.policy_refs
import data.statute.gateway.profile

facts contains {"index": "gateway.policy_targets", "key": data.subject.id, "value": target} if some target in _targets

facts contains {"index": "gateway.policy_claims", "key": key, "value": age.subject} if {
	some target in _targets
	target.section_exists
	key := holders.key(data.subject.kind, target.named.id, target.section)
}

# A target that no controller of Envoy Gateway would see is skipped, and leaves no status.
_targets contains object.union(wanted, {"sections": sections, "section_exists": exists, "parents": parents}) if {
	some wanted in policy_refs.wanted
	found := reference.resolve(wanted.named)

	parents := [parent | some parent in _parents(wanted, found); _is_envoys(parent)]
	parents != []

	sections := {part.name | some field in ["listeners", "rules"]; some part in found.spec[field]}
	exists := wanted.section in (sections | {""})
}

_is_envoys(parent) if profile.table[parent.profile].envoy_apis

# The policy itself suggests whose the unseen class is.
_is_envoys(parent) if [parent.profile, parent.controller] == ["standard", {}]

_parents(wanted, found) := [_parent(offer.parent, object.get(ref, "sectionName", ""), offer.admitting) |
	some ref in found.spec.parentRefs
	offer := attachment.offer(found.kind, found.metadata.namespace, ref)
] if {
	wanted.named.kind in data.statute.gateway.route_kinds
} else := [_parent(parent, wanted.section, []) |
	parent := data.facts["gateway.parents"][wanted.named.id][0]
	parent.state != "rejected"
]

_parent(parent, section, admitting) := object.union(
	object.filter(parent, ["id", "gateway", "target", "profile", "controller", "envoy_proxy", "merged_into"]),
	{"section": section, "admitting": [listener.name | some listener in admitting]},
)
