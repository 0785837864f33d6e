# METADATA
# description: Lets a test run documents through the whole pipeline.
package harness

import data.statute.lib.value

import data.pipeline
import data.pipeline.settings

# METADATA
# description: The resources, with their glances, and the violations of some documents.
report(documents, options) := found if {
	now_ns := time.parse_rfc3339_ns(object.get(options, "now", "2026-09-01T00:00:00Z"))
	run := {
		"namespace": object.get(options, "namespace", "default"),
		"params": settings.params(object.union(options, {"glances": true}), now_ns),
		"documents": array.concat(_read(value.list(options, "inventory"), "inventory"), _read(documents, "input")),
	}
	found := pipeline.report with input as run
}

# METADATA
# description: The violations of every rule.
violations(documents, options) := report(documents, options).violations

# METADATA
# description: The violations of one rule; undefined if there is none.
fires(rule, documents, options) := found if {
	found := [violation | some violation in report(documents, options).violations; violation.rule == rule]
	found != []
}

# METADATA
# description: Whether every document was evaluated, and none breaks the rule.
quiet(rule, documents, options) if {
	found := report(documents, options).violations
	every violation in found {
		not violation.rule in {rule, "input/not-judged"}
	}
}

# METADATA
# description: One resource of the report.
resource(kind, name, documents, options) := found if {
	some found in report(documents, options).resources
	found.kind == kind
	found.name == name
}

_read(documents, role) := [{"file": sprintf("%d.yaml", [i]), "contents": contents, "inventory": inventory} |
	inventory := role == "inventory"
	some i, contents in documents
]
