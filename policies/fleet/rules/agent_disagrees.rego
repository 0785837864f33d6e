# METADATA
# title: Agent calls a ready resource not ready
# description: The resource in the input is ready, but Fleet's agent reports that it is not.
# custom:
#   severity: info
#   kinds: [BundleDeployment]
#   live: true
package statute.fleet.rules["agent-disagrees"]

import data.statute.fleet.model.item
import data.statute.fleet.model.objections
import data.statute.fleet.model.place
import data.statute.fleet.model.workloads
import data.statute.lib.result

report.deployment contains result.violation(rego.metadata.chain(), finding) if {
	input.status.nonReadyStatus
	place.cluster == data.params.fleet.workloadCluster
	some cleared in workloads.cleared

	why := _why(objections.to(workloads.found[item.key(cleared.item)]))
	finding := {
		"path": ["status", "nonReadyStatus", cleared.index],
		"key": item.title(cleared.item),
		"message": sprintf("%s is ready, but the agent %s", [item.title(cleared.item), why.message]),
		"fix": why.fix,
	}
}

_why(found) := {"message": concat(" ", ["objects to its condition", objection.message]), "fix": fix} if {
	objection := [one | some one in found; one.condition][0]
	fix := sprintf(
		"if that is normal, add {type: %v, status: \"%v\"} to ignore.conditions in fleet.yaml (options.ignore.conditions)",
		[objection.condition.type, object.get(objection.condition, "status", "")],
	)
} else := {
	"message": concat(" ", ["objects that", found[0].message]),
	"fix": "fix that on the resource itself, since options.ignore.conditions covers only conditions",
} if {
	found != []
} else := {
	"message": "last reported that it is not",
	"fix": "wait for the agent to look again; if a harmless condition is the cause, list it in options.ignore.conditions",
}
