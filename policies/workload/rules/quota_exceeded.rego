# METADATA
# title: One Pod cannot meet a ResourceQuota
# description: |
#   The Pod alone asks for more than the whole quota, or leaves out a request or limit that the quota
#   counts. The API server refuses it, and its controller reports FailedCreate. What other Pods use is
#   not counted.
# custom:
#   severity: error
#   kinds: [workloads]
package statute.workload.rules["quota-exceeded"]

import data.statute.core.reference
import data.statute.lib.result
import data.statute.lib.value
import data.statute.workload.model.admission
import data.statute.workload.model.pod
import data.statute.workload.model.quantity
import data.statute.workload.model.resources
import data.statute.workload.model.subject

report.pod contains result.violation(rego.metadata.chain(), pod.graded(finding)) if {
	some name, quota in data.objects["/ResourceQuota"][data.subject.namespace]
	_applies(quota.spec)
	faults := {_fault(counted, hard) | some counted, hard in quota.spec.hard}
	path := min({fault.path | some fault in faults})

	target := subject.beside("/ResourceQuota", name)
	problems := concat(", and ", {fault.problem | some fault in faults})
	finding := {
		"path": path,
		"key": name,
		"message": sprintf("%s %s, so %s", [reference.label(target), problems, admission.refusal]),
		"fix": sprintf("%s; or change the quota", [concat("; ", {fault.fix | some fault in faults})]),
		"related": [target],
	}
}

_applies(quota) if {
	value.map(quota, "scopeSelector") == {}
	every scope in value.list(quota, "scopes") {
		scope in _scopes
	}
}

_scopes contains "Terminating" if is_number(pod.spec.activeDeadlineSeconds)

_scopes contains "NotTerminating" if object.get(pod.spec, "activeDeadlineSeconds", null) == null

_scopes contains {true: "BestEffort", false: "NotBestEffort"}[(asked & {"cpu", "memory"}) == set()] if {
	asked := object.keys(resources.total("requests"))
}

_fault(counted, hard) := {"path": pod.at([]), "problem": "allows no Pods", "fix": "use another namespace"} if {
	counted in {"pods", "count/pods"}
	quantity.milli(hard) == 0
} else := {
	"path": pod.at(array.concat(lacking[0].path, ["resources", side, resource])),
	"problem": sprintf("needs %s.%s, which container %s lacks", [side, resource, lacking[0].name]),
	"fix": sprintf("set %s.%s in every container", [side, resource]),
} if {
	[side, resource] := _counts(counted)
	resource in {"cpu", "memory"}
	lacking := [container | some container in resources.containers; not container[side][resource]]
} else := {
	"path": resources.path_of(side, resource),
	"problem": sprintf("allows %v of %s in all, but one Pod has %s", [hard, counted, quantity.text(amount)]),
	"fix": sprintf("lower %s.%s", [side, resource]),
} if {
	[side, resource] := _counts(counted)
	amount := resources.total(side)[resource]
	amount > quantity.milli(hard)
}

_counts(counted) := [side, trim_prefix(counted, concat("", [side, "."]))] if {
	side := split(counted, ".")[0]
	side in {"requests", "limits"}
} else := ["requests", counted]
