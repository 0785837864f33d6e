# METADATA
# description: |
#   Checks settings against a table. Each row names a `check`, has that check's limits, and says what the field `needs`.
package statute.gateway.settings.checks

import data.statute.gateway.settings.fields
import data.statute.lib.value

# METADATA
# description: The faults of an object. A value that holds a variable is not checked.
failed(obj, table) := {fault |
	some field in fields.in_table(obj, table)
	not passes(field.row.check, field.row, field.value)
	not regex.match(`\$\{|ENC\[`, json.marshal(field.value))

	fault := object.union_n([
		{"rule": "settings-invalid", "what": "bad-value", "path": field.path},
		object.filter(field.row, ["needs", "reason"]),
		{"key": field.value | type_name(field.value) in {"number", "string"}},
	])
}

# METADATA
# description: Whether a value passes the check of a row.
# scope: document
passes("duration", row, text) if time.parse_duration_ns(text) >= object.get(row, "least", 0)

passes("quantity", row, written) if {
	amount := _amount(written)
	amount == floor(amount)
	row.least <= amount
	amount <= row.most
}

passes("prime", row, number) if {
	number > 1
	number <= row.most
	every divisor in numbers.range(2, row.largest_divisor) {
		true in {divisor >= number, (number % divisor) != 0}
	}
}

passes("one-of", row, written) if written in row.choices

passes("matches", row, text) if regex.match(row.pattern, text)

passes("cidr", _, text) if net.cidr_is_valid(text)

passes("re2", _, text) if regex.is_valid(text)

passes("has", row, member) if {
	every field in row.fields {
		value.text(member, field) != ""
	}
}

passes("remote-address", _, text) if {
	net.cidr_is_valid(concat("/", [text, "32"]))
	not regex.match(`^(127\.|::1$)`, text)
}

passes("domain", _, text) if {
	regex.match(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)+\.?$`, text)
	not net.cidr_is_valid(concat("/", [text, "32"]))
}

# A union has the field that its type names.
passes("union", row, member) if not row.field_by_type[value.text(member, "type")]

passes("union", row, member) if member[row.field_by_type[member.type]] != null

passes("string-match", _, match) if {
	not _is_bad_expression(match)
	[value.text(match, "type"), object.get(match, "invert", false)] != ["Distinct", true]
}

passes("distinct-names", _, list) if count({member.name | some member in list}) == count(list)

passes("back-off", _, intervals) if not _is_reversed(intervals)

passes("bandwidth", _, limit) if _amount(limit.value) >= 1024 * _seconds[object.get(limit, "unit", "Second")]

passes("local-limits", _, rules) if {
	general := [rule | some rule in rules; value.list(rule, "clientSelectors") == []]
	count(general) <= 1
	[rule | some rule in rules; _seconds[rule.limit.unit] % _seconds[general[0].limit.unit] != 0] == []
}

passes("acyclic", _, positions) if {
	edges := {name: {other | some position in positions; other := _after(position, name)} | some name in _named(positions)}
	every name, later in edges {
		not name in graph.reachable(edges, later)
	}
}

_amount(written) := written if {
	is_number(written)
} else := units.parse(written)

_is_bad_expression(match) if {
	match.type == "RegularExpression"
	not regex.is_valid(match.value)
}

_is_reversed(intervals) if {
	time.parse_duration_ns(intervals.maxInterval) < time.parse_duration_ns(intervals.baseInterval)
}

_seconds := {"Second": 1, "Minute": 60, "Hour": 3600, "Day": 86400, "Month": 2592000, "Year": 31536000}

_named(positions) := {position[field] | some position in positions; some field in ["name", "before", "after"]}

_after(position, name) := position.before if {
	position.name == name
} else := position.name if {
	position.after == name
}
