# METADATA
# title: Scheduled inside the notice period
# description: The cluster's date is before the first day on which Google may start its fleet.
# custom:
#   severity: warning
#   kinds: [MeshCluster]
#   live: true
package statute.mesh.rules["short-notice"]

import data.statute.lib.result
import data.statute.mesh.model.calendar
import data.statute.mesh.model.cluster
import data.statute.mesh.model.conditions

report.cluster contains result.violation(rego.metadata.chain(), finding) if {
	cluster.scheduled_for < cluster.fleet_start

	finding := {
		"path": conditions.first(cluster.this.conditions, {"MODERNIZATION_SCHEDULED"}).path,
		"message": sprintf("it is scheduled for %s, but its fleet should not start before %s", [
			calendar.format_day(cluster.scheduled_for),
			calendar.format_day(cluster.fleet_start),
		]),
		"fix": "open a case with Cloud Customer Care, and ask which date holds",
	}
}
