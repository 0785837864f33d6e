# METADATA
# title: Template in a value fails
# description: Fleet runs `${ }` in Helm values as a Go template. If one fails, the bundle is updated on no cluster.
# custom:
#   severity: error
#   kinds: [fleet.yaml, HelmOp]
package statute.fleet.rules["invalid-template"]

import data.statute.fleet.model.plan
import data.statute.lib.result

report.bundle contains result.violation(rego.metadata.chain(), finding) if some finding in _findings

report.source contains result.violation(rego.metadata.chain(), finding) if some finding in _findings

_findings contains finding if {
	some path in {fault.path | some fault in _faults}
	finding := {
		"path": path,
		"message": sprintf("Fleet cannot fill in this value: %s", [min({one.error | some one in _faults; one.path == path})]),
		"fix": `correct the template; to keep a literal ${, write ${"${"} or set helm.disablePreProcess`,
	}
}

_faults := [fault | some fault in plan.found.template_faults; not fault.lacks]
