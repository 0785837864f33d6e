# METADATA
# description: The matches of a rule, with their defaults.
package statute.gateway.model.matches

# METADATA
# description: A rule with no matches has one that takes everything.
of(rule) := rule.matches if {
	rule.matches[0]
} else := [{}]

# METADATA
# description: |
#   The `type` and `value` of a match's path, less the trailing slash of a prefix. A gRPC method is /SERVICE/METHOD.
path(match, kind) := {"type": type, "value": trim_suffix(written, {true: "/", false: ""}[type == "PathPrefix"])} if {
	kind == "HTTPRoute"
	type := object.get(match, ["path", "type"], "PathPrefix")
	written := object.get(match, ["path", "value"], "/")
} else := {"type": "RegularExpression", "value": sprintf("/(?:%s)/(?:%s)", [service, method])} if {
	match.method.type == "RegularExpression"
	service := object.get(match.method, "service", "[^/]+")
	method := object.get(match.method, "method", "[^/]+")
} else := {"type": "Exact", "value": sprintf("/%s/%s", [match.method.service, match.method.method])} if {
	match.method.service
	match.method.method
} else := {"type": "PathPrefix", "value": concat("", ["/", match.method.service])} if {
	match.method.service
} else := {"type": "RegularExpression", "value": concat("", ["/[^/]+/", match.method.method])} if {
	match.method.method
} else := {"type": "PathPrefix", "value": ""}

# METADATA
# description: Whether such a path takes that of a request.
# scope: document
path_fits(wanted, given) if wanted == {"type": "Exact", "value": given}

path_fits(wanted, given) if {
	wanted.type == "PathPrefix"
	startswith(concat("", [given, "/"]), concat("", [wanted.value, "/"]))
}

path_fits(wanted, given) if {
	wanted.type == "RegularExpression"
	in_full(wanted.value, given)
}

# METADATA
# description: Whether a regular expression matches all of a text.
in_full(pattern, text) if {
	regex.is_valid(pattern)
	regex.match(sprintf("^(?:%s)$", [pattern]), text)
}

# METADATA
# description: A string that is equal for identical matches.
key(match, kind) := concat(" ", [type, written]) if {
	# A fast path for the usual case of the next.
	data.params.gateway.fastPaths
	kind == "HTTPRoute"
	{"path": {"type": type, "value": written}} := match
	not endswith(written, "/")
} else := concat(" ", array.concat([wanted.type, wanted.value], _conditions(rest, kind))) if {
	wanted := path(match, kind)
	rest := object.remove(match, ["path"])
}

_conditions(match, kind) := [json.marshal(found) | found != [[], set(), set()]] if {
	found := [[match.method | kind == "HTTPRoute"], _pairs(match, "headers"), _pairs(match, "queryParams")]
}

_pairs(match, field) := {[_name(field, pair.name), object.get(pair, "type", "Exact"), pair.value] |
	some pair in match[field]
}

_name("headers", name) := lower(name)

_name("queryParams", name) := name
