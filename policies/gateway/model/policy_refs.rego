# METADATA
# description: What the Envoy Gateway policy that is the input names or selects as its targets.
package statute.gateway.model.policy_refs

import data.statute.core.labelled
import data.statute.core.reference
import data.statute.gateway.model.grants
import data.statute.gateway.model.kinds
import data.statute.gateway.model.namespaces
import data.statute.lib.kube
import data.statute.lib.selector
import data.statute.lib.value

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
# description: A fault about a target of any kind of policy. `more` adds to it or overrules it.
fault(target, more) := object.union(
	{
		"path": target.path,
		"key": trim_space(concat(" ", [target.named.id, target.section])),
		"related": [reference.related(target.named)],
		"target": target.named,
		"section": target.section,
	},
	more,
)

# METADATA
# description: The fault of a target that an older policy holds.
conflict(target, older) := fault(target, {
	"rule": "policy-conflict",
	"reason": "Conflicted",
	"related": [reference.related(target.named), reference.related(older)],
	"curable": false,
	"older": object.filter(older, ["id", "kind", "namespace", "name"]),
})

# METADATA
# description: The faults of targets that no object could ever be.
# scope: document
misdirected contains _wrong_kind(target.named.kind, target.path) if some target in _written

misdirected contains _wrong_kind(_kind_of(picker), ["spec", "targetSelectors", i]) if {
	some i, picker in value.list(input.spec, "targetSelectors")
}

misdirected contains {"rule": "policy-target-not-found", "what": "no-target", "path": ["spec"]} if {
	_written == []
	value.list(value.map(input, "spec"), "targetSelectors") == []
}

_wrong_kind(kind, path) := kinds.misspelt("policy-target-not-found", kind, intended, path) if {
	intended := kinds.meant(kind, _kinds)
} else := {
	"rule": "policy-target-not-found",
	"what": "wrong-kind",
	"path": array.concat(path, ["kind"]),
	"key": kind,
	"policy_kind": input.kind,
	"known": _kinds,
} if {
	not kind in _kinds
	not contains(kind, "${")
}

_selected := [{"named": target, "section": "", "path": ["spec", "targetSelectors", i]} |
	some i, picker in value.list(input.spec, "targetSelectors")
	kind := _kind_of(picker)
	kind in _kinds

	some namespace in _namespaces(kind, value.map(picker, "namespaces"))
	some name in labelled.candidates(kind, namespace, picker)
	candidate := data.objects[kind][namespace][name]
	selector.matches(picker, kube.labels(candidate))

	target := reference.to(candidate)
	grants.allow(input, target)
]

_kind_of(picker) := concat("/", [picker.group, value.text(picker, "kind")]) if {
	is_string(picker.group)
} else := concat("/", ["gateway.networking.k8s.io", value.text(picker, "kind")])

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
