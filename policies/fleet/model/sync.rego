# METADATA
# description: Whether Fleet has yet to turn a GitRepo's newest commit and spec into Bundles.
package statute.fleet.model.sync

import data.statute.fleet.model.observed
import data.statute.lib.value
import data.statute.lib.words

# METADATA
# description: The `path` and `message` of what shows it, and whether it has `failed`.
unfinished := {"path": ["status", "gitJobStatus"], "message": message, "failed": state == "Failed"} if {
	state := value.text(input.status, "gitJobStatus")
	not state in {"", "Current"}
	message := sprintf("the Job that reads the repository is %s", [state])
} else := {"path": observed.path("Reconciling"), "message": message, "failed": false} if {
	condition := observed.with_status("Reconciling", "True")
	message := words.quoting("Fleet is still reading it", value.text(condition, "message"))
} else := {"path": ["status", "observedGeneration"], "message": message, "failed": false} if {
	input.kind == "GitRepo"
	is_number(input.metadata.generation)
	is_number(input.status.observedGeneration)
	input.status.observedGeneration < input.metadata.generation
	message := "Fleet has not read the newest spec yet"
}
