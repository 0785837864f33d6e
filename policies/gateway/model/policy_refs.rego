# METADATA
# description: What the Envoy Gateway policy that is the input names or selects as its targets.
package statute.gateway.model.policy_refs

import data.statute.gateway.model.namespaces
import data.statute.gateway.model.reference
import data.statute.lib.kube
import data.statute.lib.selector
import data.statute.lib.value

_group := "gateway.networking.k8s.io"

_kinds := {"gateway.networking.k8s.io/Gateway", "gateway.networking.k8s.io/ListenerSet"} | {kind |
	input.kind != "ClientTrafficPolicy"
	some kind in data.statute.gateway.route_kinds
}

_written := [{"named": target, "section": value.text(ref, "sectionName"), "path": path} |
	some [path, ref] in array.concat(
		[[["spec", "targetRef"], input.spec.targetRef] | is_object(input.spec.targetRef)],
		[[["spec", "targetRefs", i], ref] | some i, ref in value.list(input.spec, "targetRefs")],
	)
	target := reference.target(object.remove(ref, ["namespace"]), input, "gateway.networking.k8s.io/Gateway")
]

# METADATA
# description: The targets given by name, each with its `section` and `path`.
named := [target | some target in _written; target.named.kind in _kinds]

# METADATA
# description: The problems of targets that no object could ever be.
# scope: document
misdirected contains _wrong_kind(target.named.kind, target.path) if some target in _written

misdirected contains _wrong_kind(kind, ["spec", "targetSelectors", i]) if {
	some i, picker in value.list(input.spec, "targetSelectors")
	kind := concat("/", [_group_of(picker), value.text(picker, "kind")])
}

misdirected contains {
	"cause": "policy-target-not-found",
	"severity": "warning",
	"path": ["spec"],
	"message": "the policy names no target, so it applies to nothing",
	"fix": "list its targets under spec.targetRefs or spec.targetSelectors",
} if {
	_written == []
	value.list(value.map(input, "spec"), "targetSelectors") == []
}

_wrong_kind(kind, path) := reference.misspelt(kind, intended, path, "policy-target-not-found") if {
	intended := reference.meant(kind, _kinds)
} else := {
	"cause": "policy-target-not-found",
	"severity": "warning",
	"path": array.concat(path, ["kind"]),
	"message": sprintf("a %s cannot target kind %s", [input.kind, trim_prefix(kind, "/")]),
	"fix": sprintf("target one of these: %s", [concat(", ", {reference.short_kind(other) | some other in _kinds})]),
} if {
	not kind in _kinds
	not contains(kind, "${")
}

_selected := [{"named": target, "section": "", "path": ["spec", "targetSelectors", i]} |
	some i, picker in value.list(input.spec, "targetSelectors")
	kind := concat("/", [_group_of(picker), value.text(picker, "kind")])
	kind in _kinds

	some namespace in _namespaces(kind, value.map(picker, "namespaces"))
	some candidate in data.objects[kind][namespace]
	selector.matches(picker, kube.labels(candidate))

	target := reference.to(candidate)
	reference.granted(input, target)
]

_group_of(picker) := picker.group if {
	is_string(picker.group)
} else := _group

_namespaces(kind, rule) := {input.metadata.namespace} if {
	value.text(rule, "from") in {"", "Same"}
} else := {namespace |
	some namespace, _ in data.objects[kind]
	namespaces.admit(rule, input.metadata.namespace, namespace)
}

# METADATA
# description: Every target, a repeated one once.
wanted := _distinct(array.concat(named, _selected))

_distinct(targets) := targets if {
	count(targets) < 2
} else := [target | some target in object.union_n([{key: target} |
	some target in array.reverse(targets)
	key := concat(" ", [target.named.id, target.section])
])]
