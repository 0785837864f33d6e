# METADATA
# title: Two Applications deploy one object
# description: |
#   Each takes the object from the other, so one is always OutOfSync, and either may prune it. An error if
#   the two want other content, or with `FailOnSharedResource=true`. Two ApplicationSets cannot share an Application.
# custom:
#   severity: warning
#   kinds: [Application, ApplicationSet]
package statute.argocd.rules["two-owners"]

import data.statute.argocd.model.application
import data.statute.argocd.model.delivery
import data.statute.core.reference
import data.statute.lib.group
import data.statute.lib.origins
import data.statute.lib.result
import data.statute.lib.words

report.application contains result.violation(rego.metadata.chain(), finding) if some finding in _findings

report.generator contains result.violation(rego.metadata.chain(), finding) if some finding in _findings

_findings contains finding if {
	some owner, shared in group.by_key(_shared)

	other := reference.from_id(owner)
	labels := {reference.label(found) | some found in shared}
	finding := {
		"path": _path,
		"key": owner,
		"severity": _severity(owner, shared),
		"related": [other],
		"compared": labels,
		"message": sprintf("%s also deploys %s", [reference.label(other), words.some_of(labels)]),
		"fix": "leave each object to one of them",
	}
}

# Each object is reported against the first of its owners.
_shared := [[first, object.union(found, {"differs": digest != found.digest})] |
	some found in delivery.objects
	[first, digest] := data.facts["argocd.owners"][delivery.key(found)][0]
	first != data.subject.id
]

default _path := ["spec", "template", "metadata", "name"]

_path := application.sources[0].path if {
	application.sources != []
}

_severity(owner, shared) := "error" if {
	application.has_option("FailOnSharedResource=true")
} else := "error" if {
	true in {found.differs | some found in shared}
	_are_applied_together(owner)
} else := "warning"

# Two files that nothing deploys may be alternatives, or be meant for two installations of Argo CD.
_are_applied_together(owner) if {
	every id in [owner, data.subject.id] {
		origins.of(id).deployed_by
	}
}
