# METADATA
# title: fleet.yaml has a key that Fleet does not read
# description: Fleet ignores it without a word. It is an error if it is a slip for a key that Fleet does read.
# custom:
#   severity: warning
#   kinds: [fleet.yaml]
package statute.fleet.rules["unknown-key"]

import data.statute.fleet.model.plan
import data.statute.lib.result
import data.statute.lib.spelling
import data.statute.lib.words

report.bundle contains result.violation(rego.metadata.chain(), finding) if {
	some unknown in plan.found.unknown_keys
	key := array.reverse(unknown.path)[0]

	# By custom, these hold YAML anchors.
	not strings.any_prefix_match(key, ["x-", "."])

	finding := object.union(_advice(key, unknown.known), {
		"path": unknown.path,
		"message": sprintf("Fleet ignores %s, since fleet.yaml has no such key", [words.path(unknown.path)]),
	})
}

_advice(key, known) := {"fix": sprintf("did you mean %s?", [meant]), "severity": "error"} if {
	count(key) > 4
	meant := spelling.nearest(key, known)
} else := {"fix": "write namespace to force one on every object, or else defaultNamespace"} if {
	key == "targetNamespace"
	"defaultNamespace" in known
} else := {"fix": "move it under helm"} if {
	key in {"chart", "releaseName", "repo", "values", "valuesFiles", "valuesFrom", "version"}
	"helm" in known
} else := {"fix": "move it under matchLabels"} if {
	"matchLabels" in known
} else := {"fix": "remove it, or check its indentation"}
