# METADATA
# description: Finds what an Envoy Gateway policy targets, and lays claim to it.
package statute.gateway.stage.policy_target

import data.statute.gateway.model.attachment
import data.statute.gateway.model.holders
import data.statute.gateway.model.policy_refs
import data.statute.gateway.model.reference

facts contains {"index": "gateway.policy_targets", "key": data.subject.id, "value": target} if some target in _targets

facts contains {"index": "gateway.policy_claims", "key": key, "value": age} if {
	age := [reference.subject_created, data.subject.namespace, data.subject.name]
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

	sections := _sections(wanted.named, found)
	exists := wanted.section in (sections | {""})
}

_is_envoys(parent) if parent.profile == "envoy"

_is_envoys(parent) if parent.controller == {}

_parents(wanted, found) := [_parent(entry.parent, object.get(entry.ref, "sectionName", ""), entry.admitting) |
	some entry in attachment.admissions(found)
] if {
	wanted.named.kind in data.statute.gateway.route_kinds
} else := [_parent(parent, wanted.section, []) |
	parent := data.facts["gateway.parents"][wanted.named.id][0]
	parent.state != "rejected"
]

_parent(parent, section, admitting) := object.union(
	object.filter(parent, ["id", "gateway", "target", "profile", "controller"]),
	{"section": section, "admitting": [listener.name | some listener in admitting]},
)

_sections(named, found) := {rule.name | some rule in found.spec.rules} if {
	named.kind in data.statute.gateway.route_kinds
} else := {listener.name | some listener in data.facts["gateway.parents"][named.id][0].listeners}
