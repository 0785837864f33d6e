# METADATA
# description: The conditions that Google reports on a fleet or a cluster.
package statute.mesh.model.conditions

import data.statute.lib.value
import data.statute.lib.words
import data.statute.mesh.model.calendar
import data.statute.mesh.model.codes
import data.statute.mesh.model.shape

_manual := "https://docs.cloud.google.com/service-mesh/docs/modernization"

# METADATA
# description: Those under a path of a feature document, as {path, code, severity, details, link}.
under(feature, prefix) := [read |
	some [path, condition] in _listed(feature, prefix)
	is_string(condition.code)

	read := {
		"path": path,
		"code": condition.code,
		"severity": value.text(condition, "severity"),
		"details": value.text(condition, "details"),
		"link": value.text(condition, "documentationLink"),
	}
]

# METADATA
# description: What cannot be read there, as {path, expected}.
unreadable(feature, prefix) := array.flatten([
	shape.mistyped(feature, prefix, [
		[[], "object"],
		[["servicemesh"], "object"],
		[["servicemesh", "conditions"], "array"],
	]),
	[{"path": array.concat(path, ["code"]), "expected": "a condition code"} |
		some [path, condition] in _listed(feature, prefix)
		value.text(condition, "code") == ""
	],
	[fault |
		some [path, _] in _listed(feature, prefix)
		some fault in shape.mistyped(feature, path, [[["severity"], "string"]])
	],
])

_listed(feature, prefix) := [[array.concat(prefix, ["servicemesh", "conditions", i]), condition] |
	some i, condition in value.list(value.map(object.get(feature, prefix, {}), "servicemesh"), "conditions")
	condition != null
]

# METADATA
# description: The first of them that has one of a set of codes.
first(reported, wanted) := [condition | some condition in reported; condition.code in wanted][0]

# METADATA
# description: The {phase, path, details, link} that they give by a table of codes.
phase(reported, table) := [object.union({"phase": name}, object.filter(condition, ["path", "details", "link"])) |
	some [code, name] in table
	some condition in reported
	condition.code == code
][0]

# METADATA
# description: Their blocking codes.
blockers(reported) := {condition.code | some condition in reported; codes.blocking(condition.code)}

# METADATA
# description: The first date in the details of a code, as a day.
announced(reported, code) := [calendar.parse_day(date) |
	some condition in reported
	condition.code == code
	some date in regex.find_n(`\d{4}-\d\d-\d\d`, condition.details, -1)
][0]

# METADATA
# description: A finding that passes a condition on.
finding(condition) := {
	"path": condition.path,
	"key": condition.code,
	"message": words.quoting(concat(" ", ["Google reports", condition.code]), condition.details),
	"fix": with_link("follow Google's steps for this condition", condition),
}

# METADATA
# description: An action, and the page that a condition or a phase gives for it.
with_link(action, reported) := sprintf("%s: %s", [action, reported.link]) if {
	value.text(reported, "link") != ""
} else := sprintf("%s: %s", [action, _manual])
