# METADATA
# title: ConfigMap or Secret lacks a key
# description: |
#   The container stops at CreateContainerConfigError, or the volume gives FailedMount. The keys of a
#   Secret that an operator will make are checked too, where its resource shows them.
# custom:
#   severity: error
#   kinds: [workloads]
#   curable: true
package statute.workload.rules["key-not-found"]

import data.statute.core.reference
import data.statute.lib.origins
import data.statute.lib.result
import data.statute.lib.spelling
import data.statute.lib.words
import data.statute.workload.model.config
import data.statute.workload.model.contents
import data.statute.workload.model.pod

report.pod contains result.violation(rego.metadata.chain(), pod.graded(finding)) if {
	some use in config.keys
	held := contents.keys(use.target)
	not use.key in held
	use.path == min({other.path | some other in config.keys; other.target == use.target; other.key == use.key})

	sources := contents.sources(use.target)
	fault := {
		"path": use.path,
		"key": use.key,
		"message": sprintf("%s has no key %s, so %s", [reference.label(use.target), use.key, use.effect]),
		"fix": _fix(use.key, held, sources[0]),
		"related": sources,
		"compared": held,
	}
	finding := object.union(fault, _set_by_hand(use))
}

# People patch a chart's default password out of its Secret, and set their own in the cluster.
_set_by_hand(use) := {"unverified": "may-be-created", "fix": fix} if {
	use.target.kind == "/Secret"
	use.key in origins.of(reference.id(use.target)).removed_keys
	fix := "a patch removes that key; keep it, unless you set it in the cluster by hand"
} else := {}

_fix(key, held, source) := sprintf("did you mean %s?", [spelling.nearest(key, held)]) if {
	spelling.nearest(key, held)
} else := sprintf("add the key to %s, or use one that it has: %s", [reference.label(source), words.some_of(held)]) if {
	count(held) > 0
} else := sprintf("add the key to %s", [reference.label(source)])
