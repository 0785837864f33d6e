# METADATA
# title: Path does not exist
# description: Flux applies nothing. The path counts from the top of the source, and not from the file that names it.
# custom:
#   severity: error
#   kinds: [Kustomization, HelmRelease, ArtifactGenerator]
package statute.flux.rules["path-not-found"]

import data.statute.flux.model.delivery
import data.statute.lib.result
import data.statute.lib.value

report.check contains result.violation(rego.metadata.chain(), delivery.by_effect(finding)) if {
	delivery.outcome.state == "no-path"

	finding := {
		"path": delivery.path_field,
		"message": sprintf("%s does not exist in the repository", [value.text(delivery.outcome, "path")]),
		"fix": _fix,
	}
}

default _fix := "give the folder's path from the top of the repository, and check that Git tracks a file in it"

_fix := sprintf("did you mean %s?", [delivery.outcome.near]) if {
	delivery.outcome.near
}
