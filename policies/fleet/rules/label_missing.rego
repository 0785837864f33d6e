# METADATA
# title: Cluster lacks a label that a value needs
# description: >-
#   A Helm value reads a label, annotation or template value that a targeted cluster does not have, and the bundle
#   is updated on no cluster. It is a warning where Fleet carries on with a blank.
# custom:
#   severity: error
#   kinds: [fleet.yaml, HelmOp]
package statute.fleet.rules["label-missing"]

import data.statute.fleet.model.clusters
import data.statute.fleet.model.plan
import data.statute.lib.result

report.bundle contains result.violation(rego.metadata.chain(), finding) if some finding in _findings

report.source contains result.violation(rego.metadata.chain(), finding) if some finding in _findings

_findings contains finding if {
	some [path, lacks] in {[fault.path, fault.lacks] | some fault in plan.found.template_faults}
	faults := [fault | some fault in plan.found.template_faults; [fault.path, fault.lacks] == [path, lacks]]
	ids := {fault.cluster | some fault in faults}
	effect := _effect(faults[0])

	finding := object.union(_evidence, {
		"path": _place(path),
		"key": lacks,
		"severity": effect.severity,
		"related": [clusters.target(id) | some id in ids],
		"message": sprintf("%s is not set on %s, so %s", [lacks, clusters.some_of(ids), effect.text]),
		"fix": "set it on those Clusters, leave them out of the targets, or give a default with `get` and `default`",
	})
}

_effect(fault) := {"severity": "error", "text": "Fleet updates this bundle on no cluster"} if fault.error

else := {"severity": "warning", "text": "the value is blank there"}

# The `${` in a HelmOp's own field would be taken for a variable whose value is not known.
_place(path) := array.slice(path, 0, count(path) - 1) if input.kind == "HelmOp"

else := path

default _evidence := {}

_evidence := {"unverified": "not-in-input"} if plan.found.standalone
