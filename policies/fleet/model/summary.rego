# METADATA
# description: Fleet's summary of some BundleDeployments, and what it derives from one.
package statute.fleet.model.summary

import data.statute.fleet.model.item

# METADATA
# description: The states other than Ready, worst first, each with the field that counts it.
ranking := [
	["ErrApplied", "errApplied"],
	["WaitApplied", "waitApplied"],
	["Modified", "modified"],
	["OutOfSync", "outOfSync"],
	["Pending", "pending"],
	["NotReady", "notReady"],
]

# METADATA
# description: Every count in a summary.
fields := array.concat(["desiredReady", "ready"], [field | some [_, field] in ranking])

# METADATA
# description: The summary of so many members, of which those listed in order are not Ready.
of(desired, problems) := object.union(by_state, {
	"desiredReady": desired,
	"ready": desired - count(problems),
	"nonReadyResources": array.slice(problems, 0, 10),
}) if {
	by_state := {field: count([1 | some problem in problems; problem.bundleState == state]) |
		some [state, field] in ranking
	}
}

# METADATA
# description: The summary of members that go by their own names.
of_members(members) := of(count(members), [object.union(member.problem, {"name": member.name}) |
	some member in members
	member.problem
])

# METADATA
# description: Several summaries in one. Each list is appended whole while fewer than 10 are held.
merged(summaries) := object.union(totals, {"nonReadyResources": array.flatten(held)}) if {
	totals := {field: sum([one[field] | some one in summaries]) | some field in fields}

	lists := array.slice([one.nonReadyResources | some one in summaries; one.nonReadyResources != []], 0, 10)
	held := [list | some i, list in lists; count(array.flatten(array.slice(lists, 0, i))) < 10]
}

ratio(totals) := sprintf("%d/%d", [totals.ready, totals.desiredReady])

# METADATA
# description: The worst state that is counted, empty if all is Ready.
worst(totals) := found if {
	totals.ready != totals.desiredReady
	found := [state | some [state, field] in ranking; totals[field] > 0][0]
} else := ""

# METADATA
# description: The states other than Ready that are counted.
states(totals) := {state | some [state, field] in ranking; totals[field] > 0}

# METADATA
# description: The display.state of a Bundle, Cluster or ClusterGroup. The controller sees only what is listed.
shown_state(totals) := found if {
	data.params.fleet.behavior == "controller"
	listed := {problem.bundleState | some problem in totals.nonReadyResources}
	found := [state | some [state, _] in ranking; state in listed][0]
} else := worst(totals)

# METADATA
# description: The Ready condition, in which members are called by this kind.
condition(totals, kind) := {"type": "Ready", "status": "True", "message": ""} if {
	totals.nonReadyResources == []
} else := {"type": "Ready", "status": "False", "message": concat("; ", sort(parts))} if {
	parts := [part |
		some [state, field] in ranking
		first := [problem | some problem in totals.nonReadyResources; problem.bundleState == state][0]
		some part in _parts(first, totals[field], kind)
	]
}

_parts(problem, total, kind) := array.flatten([
	sprintf("%s(%d) [%s %s]", [problem.bundleState, total, kind, _named(problem)]),
	[item.modified_part(one) | some one in array.slice(problem.modifiedStatus, 0, 4)],
	[item.non_ready_part(one) | some one in array.slice(problem.nonReadyStatus, 0, 4)],
])

_named(problem) := problem.name if problem.message == ""

else := concat(": ", [problem.name, problem.message])
