# METADATA
# title: Option has no effect
# description: Fleet reads the option, but does nothing with it in a bundle of this sort.
# custom:
#   severity: warning
#   kinds: [fleet.yaml]
package statute.fleet.rules["option-ignored"]

import data.statute.fleet.model.plan
import data.statute.lib.result

report.bundle contains result.violation(rego.metadata.chain(), finding) if {
	some unused in plan.found.unused
	finding := object.union(_words[unused.option], {"path": unused.path})
}

_words := {
	"overlays": {
		"message": "Fleet applies overlays only to plain manifests, and this bundle has a chart or a kustomization",
		"fix": "make the change with helm.values, or with a kustomization that kustomize.dir names",
	},
	"valuesFiles": {
		"message": "Fleet reads helm.valuesFiles only if helm.chart or helm.repo is set",
		"fix": "set helm.chart to the chart's folder, which is . for this one",
	},
}
