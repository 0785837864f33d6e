# METADATA
# description: Builds violations, so that every rule and every host agrees on their shape. See also violation.rego.
package statute.lib.result

import data.statute.lib.evidence
import data.statute.lib.kube
import data.statute.lib.value

# METADATA
# description: A finding of the rule with an id and a default severity.
of_rule(id, severity, finding) := object.union_n([
	{"rule": id, "severity": severity},
	_curability(finding),
	object.remove(finding, {"about_unknown", "compared", "key", "related"}),
	{"key": key | key := _key(finding)},
	{"related": related | related := _related(finding); related != []},
	evidence.verdict(finding, object.get(finding, "severity", severity)),
])

# Applying the other object may put it right, unless the finding says otherwise.
_curability(finding) := {"curable": true} if {
	count(finding.related) > 0
} else := {}

_key(finding) := finding.key if {
	value.text(finding, "key") != ""
} else := sprintf("%v", [finding.key]) if {
	finding.key != ""
} else := min({kube.id(other.kind, other.namespace, other.name) | some other in finding.related; other.missing})

_related(finding) := sort({_reference(other) | some other in finding.related})

_reference(other) := {name: part | some name, part in parts; not part in {"", false}} if {
	steps := split(other.kind, "/")
	parts := {
		"group": concat("/", array.slice(steps, 0, count(steps) - 1)),
		"kind": steps[count(steps) - 1],
		"namespace": value.text(other, "namespace"),
		"name": kube.as_written(value.text(other, "name")),
		"missing": object.get(other, "missing", false),
	}
}
