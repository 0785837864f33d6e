# METADATA
# description: |
#   A missing object is an error only if the input is complete or holds a near miss.
#   Otherwise something else, such as a chart, may well create it.
package statute.gateway.model.missing

import data.statute.gateway.model.reference
import data.statute.lib.spelling

# METADATA
# description: The problem of a reference at a path whose target is missing.
problem(named, path, cause, reason) := object.union(_verdict(named), {
	"cause": cause,
	"reason": reason,
	"path": array.concat(path, ["name"]),
	"message": message(named),
	"curable": true,
	"doubtful": data.params.complete == false,
})

# METADATA
# description: Says no more than the input shows.
message(named) := sprintf("%s does not exist", [reference.label(named)]) if {
	data.params.complete
} else := sprintf("%s is not in the input", [reference.label(named)])

# METADATA
# description: The name of an object of that kind and namespace that differs by a slip.
near_name(named) := min({[spelling.edits(named.name, name), name] |
	family := _family(named.name)
	some name in spelling.near(named.name, object.keys(data.objects[named.kind][named.namespace]))
	_family(name) != family
	not _is_another_word(named.name, name)
})[1]

# web-1 and web-2 are siblings, and so are web-a and web-b.
_family(name) := regex.replace(regex.replace(name, `-[a-z]$`, "-?"), `\d`, "")

# Two edits leave too little of a short word, as from shop-api to shop-ui, unless letters only changed places.
_is_another_word(a, b) if {
	[words_a, words_b] := [split(a, "-"), split(b, "-")]
	count(words_a) == count(words_b)
	some i, word in words_a
	max([count(word), count(words_b[i])]) <= 4
	spelling.edits(word, words_b[i]) == 2
	sort(split(word, "")) != sort(split(words_b[i], ""))
}

_verdict(named) := {"severity": "warning", "fix": fix} if {
	not data.params.complete
	data.objects["helm.toolkit.fluxcd.io/HelmRelease"][named.namespace][named.name]
	fix := sprintf(
		"HelmRelease %s/%s probably creates it; to settle it, use --cluster, or pass the rendered chart with --inventory",
		[named.namespace, named.name],
	)
} else := {"severity": "warning", "fix": "the controller reports that it resolves, so export it too"} if {
	not data.params.complete
	named.kind == "/Service"
	reference.reported_resolved(input)
} else := {"severity": "error", "fix": sprintf("did you mean %s?", [trim_prefix(place, "/")])} if {
	place := concat("/", [named.namespace, near_name(named)])
} else := {"severity": "error", "fix": fix, "compared": namespace} if {
	not named.assumed
	namespace := min({other | some [other, assumed] in _namesakes(named); not assumed})
	fix := sprintf("did you mean %s/%s, in another namespace?", [namespace, named.name])
} else := {"severity": "error", "fix": sprintf("create %s, or correct the name", [reference.label(named)])} if {
	data.params.complete
} else := {"severity": "warning", "fix": fix} if {
	[namespace, _] := min(_namesakes(named))
	fix := sprintf("there is a %s/%s, but a namespace was only assumed: name it, or pass -n", [namespace, named.name])
} else := {
	"severity": "warning",
	"fix": "add it; or, if something else creates it, pass it with --inventory or use --cluster",
}

# Routes are too many to index by name, and only policies refer to them.
_namesakes(named) := {[namespace, object.get(there[named.name].metadata, "namespaceAssumed", false)] |
	some namespace, there in data.objects[named.kind]
} if {
	named.kind in data.statute.gateway.route_kinds
} else := {found | some found in data.facts["gateway.names"][concat("/", [named.kind, named.name])]} | {found |
	named.kind == "/Service"
	some found in data.facts["gateway.service_names"][named.name]
}
