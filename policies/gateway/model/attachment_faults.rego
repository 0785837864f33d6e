# METADATA
# description: Why the route that is the input does not attach.
package statute.gateway.model.attachment_faults

import data.statute.core.reference
import data.statute.gateway.model.attachment
import data.statute.gateway.model.faults
import data.statute.gateway.model.hostname
import data.statute.gateway.model.kinds
import data.statute.gateway.model.namespaces
import data.statute.gateway.profile

_gateway := "gateway.networking.k8s.io/Gateway"

_parent_kinds := {_gateway, "gateway.networking.k8s.io/ListenerSet"}

# METADATA
# description: The fault of an entry that reached no listener, from the first step that left none.
refusal(entry) := _no_matching_parent(entry) if {
	entry.named == []
} else := _not_allowed(entry, entry.named) if {
	entry.admitting == []
	not _is_told_of_hostname(entry)
} else := _no_matching_hostname(entry)

_is_told_of_hostname(entry) if {
	profile.table[entry.parent.profile].hostname_before_namespace
	_with_hostname(entry.named) == []
}

_with_hostname(offered) := [listener |
	some listener in offered
	count(hostname.effective(attachment.hostnames, listener)) > 0
]

_fault(entry, field, more) := object.union(
	{
		"path": array.concat(["spec", "parentRefs", entry.index], field),
		"key": concat(" ", array.flatten([
			entry.parent.id,
			[sprintf("%v", [entry.ref[part]]) | some part in ["sectionName", "port"]],
		])),
		"related": [reference.related(entry.parent.target)],
		"parent": entry.parent.target,
	},
	more,
)

_briefly(offered) := [object.remove(listener, ["hostnames_on_port"]) | some listener in offered]

_no_matching_parent(entry) := _fault(entry, [_unmatched_field(entry)], {
	"rule": "no-matching-parent",
	"reason": "NoMatchingParent",
	"compared": [object.get(listener, key, "") | some listener in entry.parent.listeners],
	"ref": entry.ref,
	"listeners": _briefly(entry.parent.listeners),
}) if {
	key := {"sectionName": "name", "port": "port"}[_unmatched_field(entry)]
}

_unmatched_field(entry) := "sectionName" if {
	not entry.ref.sectionName in {listener.name | some listener in entry.parent.listeners}
	entry.ref.sectionName
} else := "port"

_not_allowed(entry, refusing) := _fault(entry, [], object.union(_evidence(entry, right_kind), {
	"rule": "not-allowed-by-listeners",
	"what": "namespace",
	"reason": "NotAllowedByListeners",
	"compared": [input.metadata.namespace, [_compared(listener.namespaces) | some listener in right_kind]],
	"namespace": input.metadata.namespace,
	"listeners": _briefly(right_kind),
})) if {
	right_kind := [listener | some listener in refusing; input.kind in listener.kinds]
	right_kind != []
} else := _fault(entry, [], {
	"rule": "not-allowed-by-listeners",
	"what": "kind",
	"reason": "NotAllowedByListeners",
	"compared": [listener.protocol | some listener in refusing],
	"kind": input.kind,
	"listeners": _briefly(refusing),
})

# A listener's rule, and the labels of the route's namespace that it names.
_compared(allowed) := [allowed, [label |
	some key, label in data.objects["/Namespace"][""][input.metadata.namespace].metadata.labels
	contains(json.marshal(allowed), json.marshal(key))
]]

_evidence(entry, refusing) := {"unverified": "not-in-input"} if {
	some listener in refusing
	namespaces.labels_unseen(listener.namespaces, input.metadata.namespace)
} else := {"unverified": "assumed-namespace"} if {
	not data.params.complete
	true in {entry.parent.assumed, reference.namespace_assumed(input)}
} else := {}

# A listener that has the hostname but refused the route is the real cause.
_no_matching_hostname(entry) := object.union(_not_allowed(entry, refusing), {
	"rule": "no-matching-hostname",
	"reason": _reason_despite_hostname(entry),
}) if {
	refusing := [listener |
		some listener in _with_hostname(entry.named)
		listener.protocol in {"HTTP", "HTTPS", "TLS"}
		input.kind in listener.kinds
	]
	refusing != []
} else := _fault(entry, [], {
	"rule": "no-matching-hostname",
	"what": "hostname",
	"reason": "NoMatchingListenerHostname",
	"path": ["spec", "hostnames", 0],
	"compared": [attachment.hostnames, [listener.hostname | some listener in usable]],
	"hostnames": attachment.hostnames,
	"listeners": _briefly(usable),
	"others": [listener.name | some listener in _with_hostname(entry.parent.listeners); input.kind in listener.kinds],
}) if {
	usable := {true: entry.named, false: entry.admitting}[entry.admitting == []]
}

_reason_despite_hostname(entry) := "NotAllowedByListeners" if {
	profile.table[entry.parent.profile].hostname_before_namespace
} else := "NoMatchingListenerHostname"

# METADATA
# description: The fault of a parentRef that has no entry, if it has one.
without_entry(i, ref) := _no_parent(named, ["spec", "parentRefs", i, "name"]) if {
	named := reference.target(ref, input, _gateway)
	named.kind in _parent_kinds
} else := kinds.misspelt("parent-not-found", kind, kinds.meant(kind, _parent_kinds), ["spec", "parentRefs", i]) if {
	kind := reference.target(ref, input, _gateway).kind
} else := {"rule": "not-modelled", "what": "mesh-parent", "path": ["spec", "parentRefs", i, "kind"]} if {
	ref.kind == "Service"
} else := {"rule": "not-modelled", "what": "other-parent", "path": ["spec", "parentRefs", i], "key": kind} if {
	kind := reference.target(ref, input, _gateway).kind
	not kind in _parent_kinds
}

_no_parent(named, path) := object.union(fault, {"listener_of": name | name := _with_listener(named)}) if {
	reference.absent(named)
	fault := faults.not_found("parent-not-found", named, path)
} else := _not_serving(named, path, parent.state) if {
	parent := data.facts["gateway.parents"][named.id][0]
	parent.has_error
	parent.state in {"rejected", "not-allowed"}
} else := _not_serving(named, path, "no-gateway") if {
	data.params.complete
	reference.resolve(named)
	not data.facts["gateway.parents"][named.id]
}

# A parent that has a listener of the name that was given for the parent.
_with_listener(named) := min({name |
	some name, candidate in data.objects[named.kind][named.namespace]
	candidate.spec.listeners[_].name == named.name
})

# METADATA
# description: The fault of an entry that attached, but only to invalid listeners.
unserved(entry) := object.union(fault, {"listeners": [each.listener.name | some each in entry.reached]}) if {
	entry.parent.has_error
	every each in entry.reached {
		not each.listener.valid
	}

	fault := _not_serving(entry.parent.target, ["spec", "parentRefs", entry.index, "name"], "invalid-listeners")
}

_not_serving(named, path, what) := {
	"rule": "parent-not-serving",
	"what": what,
	"path": path,
	"key": reference.id(named),
	"related": [reference.related(named)],
	"parent": named,
}
