# METADATA
# description: The rules of the route that is the input, and which of them the controller of a profile drops.
package statute.gateway.model.route_rules

import data.statute.gateway.model.filters
import data.statute.gateway.profile

default rules := []

rules := written if {
	written := input.spec.rules
} else := [{}] if {
	input.kind == "HTTPRoute"
}

is_http if input.kind in {"HTTPRoute", "GRPCRoute"}

# METADATA
# description: Whether every controller takes every rule, since none has a pattern or does more than edit headers.
are_plain if {
	is_http
	not contains(sprintf("%v", [rules]), "RegularExpression")
	every filter in {filter | filter := input.spec.rules[_].filters[_]} {
		filters.sets_plain_headers(filter)
	}
}

# METADATA
# description: The faults that drop rules; the third step of a path is the rule's index.
dropping(name) := bad_patterns(name) | {fault |
	some r, rule in filtered
	some fault in filters.found(rule.filters, ["spec", "rules", r, "filters"], name)
}

# METADATA
# description: The indexes of the dropped rules.
dropped(name) := {fault.path[2] | some fault in dropping(name)}

# METADATA
# description: The rules that have filters, by index.
filtered[r] := rule if {
	some r, rule in rules
	rule.filters
	is_http
}

# METADATA
# description: The faults of regular expressions that the controller cannot read.
bad_patterns(name) := {fault | some fault in _not_re2; not _may_be_read(fault.key, name)}

# METADATA
# description: |
#   The faults of those that are not RE2, but that this controller may read. Gateway API leaves the dialect open.
unchecked_patterns(name) := {object.union(fault, {"what": "not-re2", "unverified": "controller-specific"}) |
	some fault in _not_re2
	_may_be_read(fault.key, name)
}

# PCRE has lookaround, atomic groups, backreferences and possessive quantifiers.
_may_be_read(pattern, name) if {
	profile.table[name].allows_extensions
	regex.is_valid(regex.replace(regex.replace(pattern, `\(\?(<?[=!]|>)`, "(?:"), `\\[1-9hKRZ]|([*+?}])\+`, "a$1"))
}

_not_re2 contains fault if {
	some r, rule in rules
	some invalid in _invalid_patterns(rule.matches)

	fault := {
		"rule": "rule-invalid",
		"what": "bad-pattern",
		"reason": "UnsupportedValue",
		"path": array.concat(["spec", "rules", r, "matches"], invalid.path),
		"key": invalid.pattern,
	}
}

_invalid_patterns(written) := [{"path": array.concat([m], each.path), "pattern": each.pattern} |
	some m, match in written
	some each in _patterns(match)
	not regex.is_valid(each.pattern)
	not contains(each.pattern, "${")
]

_patterns(match) := [] if {
	count(match) == 1
	match.path.type != "RegularExpression"
} else := [{"path": array.concat(field, [key]), "pattern": part[key]} |
	some [field, part] in _parts(match)
	part.type == "RegularExpression"
	some key in ["value", "service", "method"]
]

_parts(match) := array.concat(
	[[[key], match[key]] | some key in ["path", "method"]],
	[[[key, i], part] | some key in ["headers", "queryParams"]; some i, part in match[key]],
)

# METADATA
# description: Why the controller refuses the route before it looks at anything else.
count_fault(name) := {
	"rule": "rule-invalid",
	"what": "rule-count",
	"reason": "InvalidRule",
	"path": ["spec", "rules"],
	"controller": profile.table[name].title,
	"kind": input.kind,
	"count": count(rules),
} if {
	input.kind in {"TCPRoute", "UDPRoute"}
	profile.table[name].single_rule
	count(rules) != 1
}
