# METADATA
# title: dependsOn is invalid
# description: Fleet refuses the fleet.yaml, and so updates no bundle of the GitRepo.
# custom:
#   severity: error
#   kinds: [fleet.yaml]
package statute.fleet.rules["invalid-dependency"]

import data.statute.fleet.model.plan
import data.statute.fleet.model.summary
import data.statute.lib.result

report.bundle contains result.violation(rego.metadata.chain(), finding) if {
	plan.is_from_folder
	some i, dependency in input.spec.dependsOn
	not dependency.name
	not dependency.selector

	finding := {
		"path": ["dependsOn", i],
		"message": "this dependency names no bundle",
		"fix": "give it a name or a selector",
	}
}

report.bundle contains result.violation(rego.metadata.chain(), finding) if {
	plan.is_from_folder
	some i, dependency in input.spec.dependsOn
	some j, state in dependency.acceptedStates
	not state in _states

	finding := {
		"path": ["dependsOn", i, "acceptedStates", j],
		"key": state,
		"message": sprintf("%q is no state of a bundle", [state]),
		"fix": sprintf("use one of: %s", [concat(", ", _states)]),
	}
}

_states := {"Ready"} | {state | some [state, _] in summary.ranking}
