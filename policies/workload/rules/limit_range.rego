# METADATA
# title: Pod is outside a LimitRange
# description: |
#   The API server refuses the Pods, and their controller reports FailedCreate. The LimitRange's
#   defaults are filled in first, so a request above its default limit is refused too.
# custom:
#   severity: error
#   kinds: [workloads]
package statute.workload.rules["limit-range"]

import data.statute.core.reference
import data.statute.lib.result
import data.statute.workload.model.admission
import data.statute.workload.model.pod
import data.statute.workload.model.quantity
import data.statute.workload.model.resources

report.pod contains result.violation(rego.metadata.chain(), pod.graded(finding)) if {
	some path in {fault.path | some fault in _faults}
	first := min({fault | some fault in _faults; fault.path == path})

	finding := {
		"path": path,
		"message": sprintf("%s %s, so %s", [reference.label(first.range), first.problem, admission.refusal]),
		"fix": sprintf("%s, or change the LimitRange", [first.fix]),
		"related": [first.range],
	}
}

_faults contains _fault(item, part, side, resource, problem, sprintf("set it to %v or %s", [bound, way.fix])) if {
	some item in resources.limit_items
	some part in _parts(item.type)
	some field, way in _bounds
	some resource, bound in item[field]
	side := [side | some side in way.sides; (part[side][resource] - quantity.milli(bound)) * way.sign > 0][0]
	problem := sprintf(
		"allows %s %v %s for a %s, but %s has %s",
		[way.words, bound, resource, item.type, part.label, quantity.text(part[side][resource])],
	)
}

# Only a whole Pod can lack one, since a container's bounds are its defaults too.
_faults contains _fault(item, part, side, resource, problem, sprintf("set %s.%s", [side, resource])) if {
	some item in resources.limit_items
	some part in _parts(item.type)
	some field, sides in {"min": ["requests"], "max": ["limits"], "maxLimitRequestRatio": ["requests", "limits"]}
	some resource, _ in item[field]
	some side in sides
	not part[side][resource]
	problem := sprintf("needs %s.%s for a %s, but %s has none", [side, resource, item.type, part.label])
}

_faults contains _fault(item, part, "limits", resource, problem, "lower the limit or raise the request") if {
	some item in resources.limit_items
	some part in _parts(item.type)
	some resource, ratio in item.maxLimitRequestRatio
	part.limits[resource] * 1000 > part.requests[resource] * quantity.milli(ratio)
	problem := sprintf("allows a %s limit of %v times the request, but %s has more", [resource, ratio, part.label])
}

_faults contains _fault(item, part, "requests", resource, problem, sprintf("set limits.%s too", [resource])) if {
	some item in resources.limit_items
	item.type == "Container"
	some part in _parts(item.type)
	some resource, limit in item["default"]
	not part.fields.resources.limits[resource]
	part.requests[resource] > part.limits[resource]
	problem := sprintf("gives %s a %s limit of %v, which is below its request", [part.label, resource, limit])
}

_bounds := {
	"min": {"sign": -1, "sides": ["requests", "limits"], "words": "at least", "fix": "more"},
	"max": {"sign": 1, "sides": ["limits", "requests"], "words": "at most", "fix": "less"},
}

_parts("Container") := [object.union(container, {"label": concat(" ", ["container", container.name])}) |
	some container in resources.containers
]

_parts("Pod") := [{"label": "the Pod", "requests": resources.total("requests"), "limits": resources.total("limits")}]

_fault(item, part, side, resource, problem, fix) := {
	"range": item.range,
	"path": _path(part, side, resource),
	"problem": problem,
	"fix": fix,
}

_path(part, side, resource) := pod.at(array.concat(part.path, ["resources", side, resource])) if {
	part.path
} else := resources.path_of(side, resource)
