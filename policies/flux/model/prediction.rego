# METADATA
# description: The subject's Ready condition, from its own faults and those of all that it waits on.
package statute.flux.model.prediction

import data.statute.core.reference
import data.statute.flux.model.delivery
import data.statute.flux.model.node
import data.statute.flux.model.reported

_own := found if {
	id := data.subject.id
	found := data.facts["flux.checked"][id][0]
}

_state_of(id) := data.facts["flux.states"][id][0].state

# METADATA
# description: The ids of all that wait on each other with the subject, which is one of them.
cycle := found if {
	id := data.subject.id
	found := data.facts["flux.cycles"][id][0]
}

waits := _own.waits

# METADATA
# description: What the subject waits on that will not become Ready.
blockers contains wait if {
	some wait in waits
	_state_of(wait.id) == "failing"
}

_unverified contains wait if {
	some wait in waits
	_state_of(wait.id) == "unknown"
}

own_fault := node.first(_own.faults)

fault := node.first({found | some found in _own.faults} | {blocked |
	some wait in blockers
	blocked := {"step": wait.step, "message": sprintf("waits for %s", [label(wait.id)]), "certain": true}
})

ready := _condition("False", fault.reason, fault.message) if {
	fault
} else := _condition("Unknown", "Suspended", "it is suspended") if {
	delivery.suspended
} else := _condition("Unknown", "Progressing", "what it deploys was not rendered") if {
	not delivery.rendered
} else := _condition("True", _succeeded[data.subject.kind], "nothing in the input keeps it from becoming Ready")

_succeeded := {
	"kustomize.toolkit.fluxcd.io/Kustomization": "ReconciliationSucceeded",
	"helm.toolkit.fluxcd.io/HelmRelease": "InstallSucceeded",
}

_condition(status, reason, message) := {"type": "Ready", "status": status, "reason": reason, "message": message}

# METADATA
# description: Whether there is anything to add to what the cluster reports, which the readiness pack reads.
# scope: document
speaks if not reported.observed

speaks if explains_report

# METADATA
# description: Whether a violation of this pack's, or one on what the subject waits for, says why it is not Ready.
# scope: document
explains_report if own_fault.certain

explains_report if cycle

explains_report if {
	reported.ready.reason == "DependencyNotReady"
	some wait in blockers
	wait.step == "dependency"
	data.facts["flux.states"][wait.id][0].shown
}

default health := "unknown"

health := "bad" if {
	cycle
} else := "bad" if {
	own_fault.certain
	not delivery.suspended
} else := "warn" if {
	blockers != set()
} else := "ok" if {
	ready.status == "True"
	_unverified == set()
}

default summary := "Ready"

summary := concat(": ", [ready.reason, ready.message]) if {
	fault.certain
} else := ready.message if {
	ready.status != "True"
} else := sprintf("Ready if %s is", [label(min({wait.id | some wait in _unverified}))]) if {
	_unverified != set()
}

# METADATA
# description: An id for people.
label(id) := reference.label(reference.from_id(id))
