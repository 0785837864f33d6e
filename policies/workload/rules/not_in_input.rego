# METADATA
# title: Objects are taken on trust
# description: |
#   Lists once, at the first reference, the objects that are not in the input but may well exist:
#   Secrets, which are often made by hand; classes and issuers that a platform provides; an object that
#   several workloads name; and what an operator or an unrendered chart may create. `-o json` has them
#   all under `related`.
# custom:
#   severity: info
#   kinds: [any that the pack checks]
package statute.workload.rules["not-in-input"]

import data.statute.core.reference
import data.statute.lib.result
import data.statute.lib.words

report.summary contains result.violation(rego.metadata.chain(), finding) if {
	assumed := data.facts["workload.assumed"].all
	[id, path, _] := assumed[0]
	id == data.subject.id

	targets := {entry[2] | some entry in assumed}
	finding := {
		"path": path,
		"key": "all",
		"unverified": "not-in-input",
		"message": _message([reference.label(target) | some target in targets]),
		"fix": "to verify that, use --cluster, or pass what exists with --inventory",
		"related": sort(targets),
	}
}

_message(labels) := sprintf("%s is not in the input, and is taken to exist", labels) if {
	count(labels) == 1
} else := sprintf("%d objects are not in the input, and are taken to exist: %s", [count(labels), words.some_of(labels)])
