# METADATA
# title: Bundle waits for another
# description: It is not applied until the bundles in its dependsOn are ready on the same cluster.
# custom:
#   severity: warning
#   kinds: [BundleDeployment]
#   live: true
package statute.fleet.rules["waiting-for-dependency"]

import data.statute.fleet.model.deployment
import data.statute.fleet.model.observed
import data.statute.fleet.model.place
import data.statute.lib.result

report.deployment contains result.violation(rego.metadata.chain(), finding) if {
	deployment.waits_for_dependency

	finding := {
		"path": observed.path("Deployed"),
		"related": [{"kind": data.subject.kind, "namespace": data.subject.namespace, "name": name} | some name in _names],
		"message": sprintf("%s waits for %s", [place.title, _awaited]),
		"fix": "fix the bundles that it waits for; this one then goes ahead by itself",
	}
}

default _awaited := "the bundles that it depends on"

_awaited := concat(", ", [sprintf("%s (%s)", [name, _state(name)]) | some name in _names]) if _names != []

# The agent's message ends as in `are not ready: [db cache]`.
_names := regex.find_n(`[^\s,]+`, listed, -1) if {
	listed := regex.find_all_string_submatch_n(`are not ready:\s*\[([^\]]*)\]`, deployment.message, 1)[0][1]
} else := [dependency.name | some dependency in input.spec.dependsOn; is_string(dependency.name)]

_state(name) := state if {
	other := data.objects["fleet.cattle.io/BundleDeployment"][data.subject.namespace][name]

	# regal ignore:with-outside-test-context
	state := deployment.state with input as other
} else := "not in the input"
