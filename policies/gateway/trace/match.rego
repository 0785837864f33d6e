# METADATA
# description: Whether a match of a route's rule takes a request, and how it ranks against others that do.
package statute.gateway.trace.match

import data.statute.gateway.model.hostname
import data.statute.gateway.model.matches
import data.statute.lib.value

# METADATA
# description: A match with its defaults.
normalised(written, kind) := {
	"kind": kind,
	"path": matches.path(written, kind),
	"grpc": value.map(written, "method"),
	"method": [written.method | kind == "HTTPRoute"],
	"headers": _first_of_each([_pair(lower(header.name), header) | some header in written.headers]),
	"query": _first_of_each([_pair(parameter.name, parameter) | some parameter in written.queryParams]),
}

_pair(name, written) := {"name": name, "type": object.get(written, "type", "Exact"), "value": written.value}

# Gateway API ignores a second entry for one name.
_first_of_each(pairs) := [pair |
	some i, pair in pairs
	not pair.name in {earlier.name | some earlier in array.slice(pairs, 0, i)}
]

# METADATA
# description: The most specific of some hostnames that fits a host.
fitting_hostname(names, host) := min({[specificity(name, host), name] | some name in names})[1]

# METADATA
# description: Sorts an exact hostname first, then longer wildcards, then none; undefined if it does not fit.
specificity(name, host) := [0, 0] if {
	name == host
} else := [1, 0 - count(name)] if {
	hostname.covers(name, host)
} else := [1, 0] if {
	name == ""
}

# METADATA
# description: What the request lacks for the match, in words; empty if it fits.
unmet(match, request) := array.flatten([
	[path_words(match.path) | not matches.path_fits(match.path, request.path)],
	[sprintf("method %s", [method]) | some method in match.method; method != request.method],
	[_pair_words(what, pair) |
		some [what, field] in [["header", "headers"], ["query", "query"]]
		some pair in match[field]
		not _pair_fits(pair, request[field])
	],
])

_pair_fits(pair, given) if [pair.type, pair.value] == ["Exact", given[pair.name]]

_pair_fits(pair, given) if {
	pair.type == "RegularExpression"
	matches.in_full(pair.value, given[pair.name])
}

# METADATA
# description: A path match for people.
path_words(path) := concat(" ", [path.type, {true: "/", false: path.value}[path.value == ""]])

_pair_words(what, pair) := sprintf("%s %s%s%s", [what, pair.name, sign, pair.value]) if {
	sign := {true: "=", false: "~"}[pair.type == "Exact"]
}

# METADATA
# description: A whole match for people.
words(match) := concat(", ", array.flatten([
	path_words(match.path),
	[sprintf("method %s", [method]) | some method in match.method],
	[_pair_words("header", pair) | some pair in match.headers],
	[_pair_words("query", pair) | some pair in match.query],
]))

# Envoy's order; Gateway API leaves the place of regular expressions open.
_path_order := {"Exact": 0, "RegularExpression": 1, "PathPrefix": 2}

# METADATA
# description: What decides precedence, in order, each as a `rank` of which the least wins, and `why` that does.
precedence(match, behaviours) := array.concat(_by_path(match, behaviours), _by_conditions(match, behaviours))

_by_path(match, behaviours) := [
	criterion(0 - count(object.get(match.grpc, "service", "")), "a longer service"),
	criterion(0 - count(object.get(match.grpc, "method", "")), "a longer method"),
] if {
	match.kind == "GRPCRoute"
	not behaviours.merges_http_and_grpc
} else := [
	criterion(_path_order[match.path.type], "a stricter type of path (Exact, then RegularExpression, then PathPrefix)"),
	criterion(0 - count(match.path.value), "a longer path"),
]

_by_conditions(match, behaviours) := [
	criterion((0 - count(match.method)) - count(match.headers), "more headers, a method counting as one"),
	criterion((0 - count(match.method)) - _exact(match.headers), "more exact headers"),
	criterion(0 - count(match.query), "more query parameters"),
	criterion(0 - _exact(match.query), "more exact query parameters"),
] if {
	behaviours.method_is_a_header
} else := [
	criterion(0 - count(match.method), "a match with a method"),
	criterion(0 - count(match.headers), "more headers"),
	criterion(0 - count(match.query), "more query parameters"),
]

# METADATA
# description: One step of precedence.
criterion(rank, why) := {"rank": rank, "why": why}

_exact(pairs) := count([pair | some pair in pairs; pair.type == "Exact"])
