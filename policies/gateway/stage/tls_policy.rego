package statute.gateway.stage.tls_policy

import data.statute.core.reference
import data.statute.gateway.model.ancestors
import data.statute.gateway.model.backend
import data.statute.gateway.model.condition
import data.statute.gateway.model.faults
import data.statute.gateway.model.glances
import data.statute.gateway.model.mesh
import data.statute.gateway.model.policy_refs
import data.statute.gateway.stage.tls_target
import data.statute.lib.value

supersedes := {"readiness"}

status := ancestors.status(array.concat(
	[[user.ancestor, each] | some user in _users; some each in _conditions(user.profile)],
	[[user.ancestor, condition.for_all("Accepted", "False", [conflict])] |
		some conflict in _conflicts
		some user in _users_of(conflict.older.id)
	],
))

glance := glances.policy(status, found)

facts contains {"index": "gateway.unverified", "key": data.subject.id, "value": true} if {
	some fault in found
	faults.may_be_unfounded(fault)
}

# METADATA
# description: What is wrong with its CAs, by the strictest controller that uses it.
ca_fault := [backend.policy_ca_fault(input, name) |
	not tls_target.is_ignored
	some name in {user.profile | some user in _users}
][0]

found contains ca_fault

found contains conflict if {
	some conflict in _conflicts
	_users_of(conflict.older.id) != set()
}

found contains faults.not_found("policy-target-not-found", target.named, array.concat(target.path, ["name"])) if {
	some target in tls_target.targets
	faults.is_missing(target.named)
}

found contains fault if {
	some target in tls_target.targets
	target.named.kind == "/Service"
	service := reference.resolve(target.named)
	names := {value.text(port, "name") | some port in service.spec.ports} - {""}
	not target.section in (names | {""})

	fault := policy_refs.fault(target, {
		"rule": "policy-target-not-found",
		"what": "no-such-port",
		"path": array.concat(target.path, ["sectionName"]),
		"compared": names,
	})
}

# In a mesh, the clients of a Service use the policy even if no route does.
_users := _users_of(data.subject.id) | {{"ancestor": ancestor, "profile": "istio-mesh"} |
	mesh.present
	some target in tls_target.targets
	reference.resolve(target.named)
	ancestor := object.union(mesh.controller, {"ancestorRef": target.ref})
}

_users_of(id) := {user | some user in data.facts["gateway.tls_uses"][id]}

_conditions(name) := [condition.fails("Accepted", "IgnoredByIstio", "An annotation tells Istio to ignore it")] if {
	tls_target.is_ignored
} else := [_acceptance(fault), condition.for_all("ResolvedRefs", "False", [faults.because(fault, reason)])] if {
	fault := backend.policy_ca_fault(input, name)
	reason := object.get({"InvalidCACertificateKind": "InvalidKind"}, fault.reason, "InvalidCACertificateRef")
} else := [_accepted, condition.resolved]

_acceptance(fault) := condition.for_all("Accepted", "False", [faults.because(fault, "NoValidCACertificate")]) if {
	fault.fatal
} else := _accepted

_accepted := condition.holds("Accepted", "The policy is accepted")

_conflicts contains policy_refs.conflict(target, older) if {
	not tls_target.is_ignored
	some target in tls_target.targets
	older := [claim |
		some claim in data.facts["gateway.tls_policies"][target.named.id]
		claim.section == target.section
	][0]
	older.id != data.subject.id
}
