# METADATA
# title: ApplicationSet gives one name twice
# description: Argo CD reports an error, and what the later Applications of that name would deploy is not deployed.
# custom:
#   severity: error
#   kinds: [ApplicationSet]
package statute.argocd.rules["duplicate-name"]

import data.statute.argocd.model.delivery
import data.statute.lib.group
import data.statute.lib.result
import data.statute.lib.words

report.generator contains result.violation(rego.metadata.chain(), finding) if {
	copies := group.by_key([[found.name, found] | some found in delivery.objects])
	names := {name | some name, found in copies; count(found) > 1}
	names != set()

	finding := {
		"path": ["spec", "template", "metadata", "name"],
		"compared": names,
		"message": sprintf("more than one Application gets the name %s", [words.some_of(names)]),
		"fix": "put a parameter in the name that tells them apart, such as the cluster",
	}
}
