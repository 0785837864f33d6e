# METADATA
# title: Object is defined twice, with different content
# description: |
#   Only the copy that is read last is evaluated, as only it would be left after kubectl apply.
#   Equal copies are fine, and so is input that overlays the inventory or the cluster.
# custom:
#   severity: warning
#   kinds: [any]
package statute.input.rules["duplicate-object"]

import data.statute.lib.result

report.faulty contains result.violation(rego.metadata.chain(), finding) if {
	data.subject.replaces != []

	places := concat(", ", [_place(earlier) | some earlier in data.subject.replaces])
	finding := {
		"path": [],
		"message": sprintf("%s %s replaces a different definition in %s", [input.kind, data.subject.name, places]),
		"fix": "remove or rename one of them",
	}
}

_place(source) := sprintf("%s:%d", [source.file, source.line]) if {
	source.line
} else := source.file
