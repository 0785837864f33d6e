package statute.gateway.stage.listener_set

import data.statute.core.reference
import data.statute.gateway.model.condition
import data.statute.gateway.model.faults
import data.statute.gateway.model.glances
import data.statute.gateway.model.owner
import data.statute.gateway.profile
import data.statute.gateway.stage.member

supersedes := {"readiness"}

status := {"conditions": [owner.accepted(data.subject.id), _programmed], "listeners": owner.listener_statuses} if {
	owner.parent.state == "serving"
} else := {"conditions": conditions, "listeners": []} if {
	refusals := [_refusal]
	conditions := [condition.for_all(type, "False", refusals) | some type in ["Accepted", "Programmed"]]
}

_refusal := min(owner.found) if {
	owner.parent.state == "not-allowed"
} else := owner.verdict.rejection[0] if {
	profile.table[owner.parent.profile].sets_repeat_rejection
}

found contains fault if some fault in owner.found

found contains faults.not_found("parent-not-found", member.parent, ["spec", "parentRef", "name"]) if {
	member.parent.kind == "gateway.networking.k8s.io/Gateway"
	reference.absent(member.parent)
}

facts contains {"index": "gateway.unverified", "key": data.subject.id, "value": true} if {
	some fault in found
	faults.may_be_unfounded(fault)
}

default glance := {"text": "has no Gateway that serves it", "health": "warn"}

glance := object.union(glances.owner(status, found, "accepted"), {"under": member.parent.id})

_programmed := condition.holds("Programmed", "A listener would be sent to the proxy") if {
	owner.has_valid_listener(data.subject.id)
} else := condition.fails("Programmed", "ListenersNotValid", "No listener is valid")
