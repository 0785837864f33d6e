# METADATA
# description: A BundleDeployment as each of its parents sees it. The `problem` of a Ready one is false.
package statute.fleet.model.member

import data.statute.fleet.model.agent
import data.statute.fleet.model.deployment
import data.statute.fleet.model.item
import data.statute.fleet.model.place

common := {
	"name": data.subject.name,
	"state": deployment.state,
	"problem": _own_problem,
	"counts": deployment.resources.resourceCounts,
	"cluster": place.cluster,
	"sources": place.sources,
}

_own_problem := false if deployment.state == "Ready"

else := _problem(deployment.state, agent.wanted)

# The controller evaluates a Bundle by the version that it has staged.
in_bundle := {"state": state, "problem": _problem(state, agent.staged)} if {
	data.params.fleet.behavior == "controller"
	agent.staged != agent.wanted
	state := deployment.state_for(agent.staged)
} else := common

in_source := [object.get(input.metadata, "uid", ""), data.subject.id, common, _mentions]

_problem(state, id) := {
	"bundleState": state,
	"message": deployment.message_for(id),
	"modifiedStatus": agent.modified,
	"nonReadyStatus": deployment.resources.nonReadyStatus,
}

# The usual case comes first: everything that it lists is ready.
_mentions := {"incomplete": false, "states": _listed("Ready")} if {
	deployment.state == "Ready"
	found := deployment.resources
	found.incompleteState == false
	found.nonReadyStatus == []
	not input.status.modifiedStatus
} else := {"incomplete": deployment.resources.incompleteState, "states": states} if {
	states := object.union_n(array.flatten([
		_listed(_listed_state),
		[{item.key(one): item.state(one)} | some one in deployment.resources.nonReadyStatus],
		[{item.key(one): _drift(one)} | some one in agent.modified],
	]))
}

# OPA 1.15 refuses an argument that only the result uses.
_listed(state) := {item.key(one): state | some one in input.status.resources; one.kind} if is_string(state)

# NotReady and Modified come with a list of the resources to blame, so the others are fine unless it was cut.
default _listed_state := "Ready"

_listed_state := deployment.state if {
	not deployment.state in {"NotReady", "Modified"}
} else := "Unknown" if {
	deployment.resources.incompleteState
}

_drift(one) := "Orphaned" if {
	one.delete == true
} else := "Missing" if {
	one.missing == true
} else := "Modified"
