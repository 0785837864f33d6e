# METADATA
# description: |
#   Follows `input.request` through the Ingresses of each class, or of the one that `input.gateway`
#   names. The answer has the form of the gateway pack's, with the class in the Gateway's place.
package statute.workload.question.trace

import data.statute.core.generated
import data.statute.core.reference
import data.statute.lib.value
import data.statute.workload.model.ingress

answer := {"gateways": _classes, "traces": [_through(class) | some class in _classes; input.gateway in {"", class}]}

_ingresses := [found | some namespace in data.objects["networking.k8s.io/Ingress"]; some found in namespace]

_classes contains _class_of(found) if some found in _ingresses

_class_of(found) := ingress.class_of(found) if {
	ingress.class_of(found) != ""
} else := min(_default_classes) if {
	_default_classes != set()
} else := "(default)"

_default_classes contains name if {
	some name, class in data.objects["networking.k8s.io/IngressClass"][""]
	class.metadata.annotations["ingressclass.kubernetes.io/is-default-class"] == "true"
}

_through(class) := object.union(
	{"gateway": {"name": class, "kind": "IngressClass", "id": concat("", ["networking.k8s.io/IngressClass//", class])}},
	_end([found | some found in _ingresses; _class_of(found) == class]),
)

_end(ingresses) := object.union(_winner(matches[0][1]), {"losers": losers}) if {
	matches := sort([[_order(entry), entry] | some entry in _entries(ingresses); _takes_path(entry)])
	losers := [_note(loser) | some [_, loser] in array.slice(matches, 1, count(matches))]
} else := _winner(entry) if {
	entry := [fallback | some found in ingresses; fallback := _default_entry(found)][0]
} else := {"failure": {
	"step": "route",
	"progress": {true: -1, false: 4}[_entries(ingresses) == []],
	"status": 404,
	"message": sprintf("no Ingress of this class has %s%s", [input.request.host, input.request.path]),
	"nearest": [_note(entry) | some entry in _entries(ingresses)],
}}

# The paths of the rules whose host fits best. A controller does not go on to a wider host.
_entries(ingresses) := [entry | some entry in all_hosts; entry.fit == best] if {
	all_hosts := [entry |
		some found in ingresses
		some i, rule in found.spec.rules
		fit := _host_fit(value.text(rule, "host"))
		some j, route in rule.http.paths
		entry := {"ingress": found, "fit": fit, "rule": i, "route": route, "at": ["spec", "rules", i, "http", "paths", j]}
	]
	best := max({entry.fit | some entry in all_hosts})
} else := []

_default_entry(found) := {
	"ingress": found,
	"rule": 0,
	"route": {"backend": backend},
	"at": ["spec", "defaultBackend"],
} if {
	backend := found.spec.defaultBackend
}

_host_fit(host) := 3 if {
	host == input.request.host
} else := 2 if {
	host == regex.replace(input.request.host, `^[^.]+`, "*")
} else := 1 if {
	host == ""
}

_takes_path(entry) if {
	entry.route.pathType == "Exact"
	entry.route.path == input.request.path
}

_takes_path(entry) if {
	not entry.route.pathType == "Exact"
	_begins_with(entry, value.text(entry.route, "path"))
}

# ImplementationSpecific is read as ingress-nginx reads it.
_begins_with(entry, path) := regex.match(concat("", ["(?i)^", path]), input.request.path) if {
	_uses_regex(entry.ingress.metadata.annotations)
} else := startswith(concat("", [input.request.path, "/"]), concat("", [trim_right(path, "/"), "/"])) if {
	entry.route.pathType == "Prefix"
} else := startswith(input.request.path, path)

_uses_regex(annotations) if annotations["nginx.ingress.kubernetes.io/use-regex"] == "true"

_uses_regex(annotations) if annotations["nginx.ingress.kubernetes.io/rewrite-target"]

# The longest path wins, then an exact one, then the Ingress that is no canary, then the oldest.
_order(entry) := [
	0 - count(value.text(entry.route, "path")),
	value.text(entry.route, "pathType") != "Exact",
	ingress.is_canary(entry.ingress),
	ingress.created(entry.ingress),
	reference.to(entry.ingress).id,
	entry.at,
]

_words(entry) := trim_space(concat(" ", [value.text(entry.route, "pathType"), value.text(entry.route, "path")])) if {
	entry.fit
} else := "the default backend"

_note(entry) := {"id": named.id, "path": entry.at, "text": text} if {
	named := reference.to(entry.ingress)
	text := sprintf("%s: %s", [reference.label(named), _words(entry)])
}

_winner(entry) := object.union(
	{
		"route": {"name": reference.place(named), "kind": "Ingress", "id": named.id, "path": []},
		"rule": {"index": entry.rule, "text": _words(entry), "id": named.id, "path": entry.at},
	},
	_outcome(named, entry),
) if {
	named := reference.to(entry.ingress)
}

_outcome(named, entry) := {"failure": {"step": "backend", "progress": 5, "status": 503, "message": message}} if {
	[target, port] := _backend(named, entry)
	message := _fault(target, port)
} else := {"backends": [backend]} if {
	[target, port] := _backend(named, entry)
	backend := {
		"name": reference.place(target), "kind": "Service", "port": port, "weight": 1,
		"id": named.id, "path": entry.at,
	}
} else := {"failure": {"step": "backend", "progress": 5, "message": "its backend is no Service's port"}}

_backend(named, entry) := [{"kind": "/Service", "namespace": named.namespace, "name": service.name}, port] if {
	service := entry.route.backend.service
	port := ingress.port_of(service).port
}

_fault(target, port) := sprintf("%s is not in the input", [reference.label(target)]) if {
	reference.absent(target)
	not generated.expected(target)
} else := sprintf("%s has no port %v", [reference.label(target), port]) if {
	found := reference.resolve(target)
	not ingress.has_port(found, port)
} else := min({fault.message |
	some fault in data.facts["workload.service_faults"][reference.id(target)]
	fault.severity == "error"
})
