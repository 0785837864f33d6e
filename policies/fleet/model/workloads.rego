# METADATA
# description: Evaluates the resources of a BundleDeployment that are in the input, in place of its agent.
package statute.fleet.model.workloads

import data.statute.fleet.model.agent
import data.statute.fleet.model.item
import data.statute.fleet.model.objections
import data.statute.fleet.model.observed
import data.statute.lib.kube
import data.statute.lib.value
import data.statute.readiness.model.kstatus

# METADATA
# description: In place of agent.resources; undefined if no resource can be evaluated.
revised := {
	"ready": _non_ready == [],
	"incompleteState": count(_non_ready) > 10,
	"nonReadyStatus": array.slice(_non_ready, 0, 10),
	"resourceCounts": object.union(agent.resources.resourceCounts, {
		"notReady": count([one | some one in _non_ready; not item.key(one) in _modified]),
		"ready": count((_listed - _modified) - {item.key(one) | some one in _non_ready}),
	}),
} if {
	agent.applied == agent.wanted
	not agent.resources.incompleteState
	not observed.with_status("Installed", "False")
	found != {}
}

# METADATA
# description: The items that the agent calls non-ready and the input does not.
cleared := [{"index": i, "item": one} |
	some i, one in input.status.nonReadyStatus
	found[item.key(one)]
	not _evaluated[item.key(one)]
] if {
	revised
}

# METADATA
# description: By key, the observed objects that are resources of the subject, less their ignored conditions.
found[key] := _without_ignored(data.objects[kind][namespace][name]) if {
	some key in _listed
	[api_version, plain_kind, namespace, name] := key
	kind := concat("/", [kube.group(api_version), plain_kind])
	data.facts.observed[kube.id(kind, namespace, name)]
}

_listed contains item.key(one) if some one in value.list(input.status, "resources")

_modified contains item.key(one) if some one in agent.modified

_without_ignored(obj) := json.patch(obj, [{"op": "replace", "path": "/status/conditions", "value": kept}]) if {
	is_array(input.spec.options.ignore.conditions)
	is_array(obj.status.conditions)
	kept := [condition | some condition in obj.status.conditions; not _ignored(condition)]
} else := obj

_ignored(condition) if {
	is_object(condition)
	some entry in input.spec.options.ignore.conditions
	is_object(entry)
	object.subset(condition, entry)
}

_evaluated[key] := {
	"uid": value.text(obj.metadata, "uid"),
	"apiVersion": key[0],
	"kind": key[1],
	"namespace": key[2],
	"name": key[3],
	"summary": object.union(_summaries[verdict.state], {"message": [verdict.message]}),
} if {
	some key, obj in found
	verdict := _verdict(obj)
}

_summaries := {
	"InProgress": {"state": "in-progress", "transitioning": true},
	"Terminating": {"state": "removing", "transitioning": true},
	"Failed": {"state": "failed", "error": true},
}

_verdict(obj) := verdict if {
	# regal ignore:with-outside-test-context
	verdict := kstatus.verdict with input as obj
	_summaries[verdict.state]
} else := objections.to(obj)[0] if {
	data.params.fleet.behavior == "controller"
}

_non_ready := [_unsorted[at] | some [_, at] in sort([[value.text(one, "uid"), i] | some i, one in _unsorted])]

_unsorted := array.concat(
	[one | some one in agent.resources.nonReadyStatus; not found[item.key(one)]],
	[one | some one in _evaluated],
)
