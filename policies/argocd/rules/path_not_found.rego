# METADATA
# title: Path does not exist
# description: Argo CD deploys nothing. The path counts from the top of the repository.
# custom:
#   severity: error
#   kinds: [Application]
package statute.argocd.rules["path-not-found"]

import data.statute.argocd.model.delivery
import data.statute.lib.result
import data.statute.lib.value

report.application contains result.violation(rego.metadata.chain(), object.union(finding, _advice(source))) if {
	some source in delivery.details.missing

	finding := {
		"path": source.field,
		"key": source.path,
		"message": sprintf("%s does not exist in the repository", [source.path]),
	}
}

_advice(source) := {"unverified": "not-in-input", "fix": sprintf("check that it exists at %s", [source.revision])} if {
	_may_be_at_its_revision(source)
} else := {"fix": sprintf("did you mean %s?", [source.near])} if {
	source.near
} else := {"fix": "give the folder's path from the top of the repository, and check that Git tracks a file in it"}

# A tag or commit may have a folder that these files no longer do.
_may_be_at_its_revision(source) if {
	regex.match(`^([0-9a-f]{7,64}|(refs/tags/.*)|v?\d+\.\d+.*)$`, value.text(source, "revision"))
}

# A side branch may have other content altogether, such as rendered manifests.
_may_be_at_its_revision(source) if {
	source.foreign
	not trim_prefix(source.revision, "refs/heads/") in {"HEAD", "main", "master"}
}
