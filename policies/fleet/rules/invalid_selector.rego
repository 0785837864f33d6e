# METADATA
# title: Selector is invalid
# description: One invalid selector spoils all targets of its object, and a group with one holds no cluster.
# custom:
#   severity: error
#   kinds: [ClusterGroup, GitRepo, HelmOp, Bundle, fleet.yaml]
package statute.fleet.rules["invalid-selector"]

import data.statute.fleet.model.bundle
import data.statute.fleet.model.inventory
import data.statute.fleet.model.plan
import data.statute.fleet.model.selectors
import data.statute.lib.result
import data.statute.lib.selector

report.group contains result.violation(rego.metadata.chain(), _finding(fault)) if some fault in selectors.faults

report.source contains result.violation(rego.metadata.chain(), _finding(fault)) if some fault in selectors.faults

report.source contains result.violation(rego.metadata.chain(), _finding(fault)) if some fault in _in_dependencies

report.bundle contains result.violation(rego.metadata.chain(), _finding(fault)) if {
	some fault in selectors.faults
	not _inherited(fault.selector)
}

report.bundle contains result.violation(rego.metadata.chain(), _finding(fault)) if some fault in _in_dependencies

_in_dependencies contains object.union(fault, {"path": path, "selector": dependency.selector}) if {
	some i, dependency in input.spec.dependsOn
	dependency.selector != null
	some fault in selector.faults(dependency.selector)
	path := array.concat(["spec", "dependsOn", i, "selector"], fault.path)
}

_finding(fault) := {
	"path": plan.path(fault.path),
	"compared": fault.selector,
	"message": concat(": ", ["invalid selector", fault.message]),
	"fix": fault.fix,
}

# A selector that came from the Bundle's GitRepo or HelmOp is reported there.
_inherited(written) if {
	some id in bundle.sources
	some target in inventory.object_of(id).spec.targets
	written in object.filter(target, {"clusterSelector", "clusterGroupSelector"})
}
