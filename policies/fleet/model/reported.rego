# METADATA
# description: What Fleet reported of a parent, which stands where the input lacks its BundleDeployments.
package statute.fleet.model.reported

import data.statute.fleet.model.glances
import data.statute.fleet.model.inventory
import data.statute.fleet.model.observed
import data.statute.fleet.model.summary
import data.statute.lib.value

totals := {field: _count(field) | some field in summary.fields} if is_object(input.status.summary)

_count(field) := input.status.summary[field] if is_number(input.status.summary[field])

else := 0

# METADATA
# description: Whether so many BundleDeployments are too few to compute the subject's status from.
lacks_members(present) if {
	observed.subject
	not inventory.complete_for(_deployment)
	_is_too_few(present)
}

_is_too_few(present) if {
	present < totals.desiredReady - totals.pending
} else if {
	present == 0
	failure
} else if {
	present == 0
	not inventory.covers(_deployment)
}

_deployment := "fleet.cattle.io/BundleDeployment"

# METADATA
# description: The `path` and `message` of a failure that it reports.
failure := {"path": observed.path("Ready"), "message": value.text(condition, "message")} if {
	condition := observed.with_status("Ready", "False")
} else := {"path": ["status", "summary"], "message": ""} if {
	totals.ready < totals.desiredReady
}

default is_sound := false

is_sound if not failure

# METADATA
# description: Whether a BundleDeployment of the subject is in the input and not Ready, and so says why itself.
is_explained if data.facts["fleet.troubled"][data.subject.id]

# METADATA
# description: "As in `Fleet reports 27/30 deployments ready: 3 NotReady`."
headline(members) := concat(" ", ["Fleet reports", glances.of_summary(totals, members).text]) if {
	totals
} else := "Fleet reports Ready=False" if {
	failure
} else := "Fleet reports Ready=True" if {
	observed.with_status("Ready", "True")
} else := "no deployment of it is in the input"

# METADATA
# description: The kinds from which the subject's status can be computed.
kinds := {
	"Bundle": [_deployment, "fleet.cattle.io/Cluster"],
	"Cluster": [_deployment],
	"ClusterGroup": [_deployment, "fleet.cattle.io/Cluster"],
	"GitRepo": ["fleet.cattle.io/Bundle", _deployment, "fleet.cattle.io/Cluster"],
	"HelmOp": ["fleet.cattle.io/Bundle", _deployment, "fleet.cattle.io/Cluster"],
}[input.kind]

glance(members) := {
	"text": headline(members),
	"health": _health,
	"details": [failure.message | failure.message != ""],
	"lacks": kinds,
}

default _health := "unknown"

_health := "warn" if failure
