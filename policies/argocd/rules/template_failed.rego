# METADATA
# title: ApplicationSet does not expand
# description: A generator or the template fails, or a parameter that says what is deployed where is left unfilled.
# custom:
#   severity: error
#   kinds: [ApplicationSet]
package statute.argocd.rules["template-failed"]

import data.statute.argocd.model.delivery
import data.statute.lib.result

report.generator contains result.violation(rego.metadata.chain(), finding) if {
	some problem in delivery.details.problems

	finding := {"path": problem.path, "message": problem.message, "fix": _fix(problem.path)}
}

_fix(path) := "correct the generator" if {
	path[1] == "generators"
} else := "with goTemplate a parameter is written {{ .name }}; check that each generator gives it" if {
	input.spec.goTemplate == true
} else := "without `goTemplate: true` a parameter is written {{name}}; check that each generator gives it"
