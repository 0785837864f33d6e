# METADATA
# title: Reported and computed status differ
# description: >-
#   The controller's current Accepted, ResolvedRefs, Programmed or Conflicted is not what the objects imply. It is
#   silent if the cause is an object missing from an incomplete input.
# custom:
#   severity: warning
#   kinds: [any kind of this pack]
#   live: true
package statute.gateway.rules["status-drift"]

import data.statute.gateway.model.condition
import data.statute.gateway.stage.observed
import data.statute.lib.result

report.observed contains result.violation(rego.metadata.chain(), finding) if {
	some drift in observed.drifts

	finding := {
		"path": array.concat(drift.written.path, ["status"]),
		"key": drift.key,
		"message": sprintf("the controller reports %s for %s, but the objects imply %s%s", [
			condition.brief(drift.written), drift.place,
			condition.brief(drift.computed), condition.quoted(drift.written),
		]),
		"fix": "if something that it refers to has just changed, wait; otherwise read the controller's logs",
	}
}
