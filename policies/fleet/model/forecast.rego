# METADATA
# description: Where the subject will go, with which options, and its state there where the files decide it.
package statute.fleet.model.forecast

import data.statute.fleet.model.clusters
import data.statute.fleet.model.customizations
import data.statute.fleet.model.inventory
import data.statute.fleet.model.plan
import data.statute.fleet.model.scope
import data.statute.fleet.model.selectors
import data.statute.fleet.model.summary
import data.statute.fleet.model.targets
import data.statute.lib.value
import data.statute.lib.words

# METADATA
# description: The fields that Statute adds to the status.
status := {"targetClusters": _targets, "options": [variant.options | some variant in plan.variants]}

# METADATA
# description: An entry of `targetClusters`.
target(id, state) := object.union({"name": id, "state": state}, {"displayName": name |
	name := clusters.display_name(id)
})

# METADATA
# description: NAMESPACE/NAME of each Cluster that it goes to.
# scope: document
default cluster_ids := []

cluster_ids := targets.cluster_ids(targets.reach) if selectors.faults == []

_deployments := [[id, customizations.of(id)] | some id in cluster_ids]

_targets := [object.union(target(id, _state(name)), {"customization": name}) | some [id, name] in _deployments]

_refused[variant.options.name] contains one if {
	some variant in plan.variants
	some one in scope.refused(variant)
}

_state(name) := "ErrApplied" if _refused[name]

else := "Pending"

totals := summary.of(count(_deployments), [_problem(id, name) | some [id, name] in _deployments])

_problem(id, name) := {
	"name": id,
	"bundleState": _state(name),
	"message": concat("", [sprintf("invalid cluster scoped object %s", [one]) | one := min(_refused[name])]),
	"modifiedStatus": [],
	"nonReadyStatus": [],
}

# METADATA
# description: The Ready condition, if the files show that it will be False.
failure := {"type": "Ready", "status": "False", "reason": "Error", "message": fault.error} if {
	fault := [one | some one in plan.found.template_faults; one.error][0]
} else := summary.condition(totals, "Cluster") if {
	totals.errApplied > 0
}

glance := {"text": concat("", [_reach, _outcome.text]), "health": _outcome.health, "details": _lines}

default _reach := "targets no cluster"

_reach := "goes to 1 cluster" if {
	count(_deployments) == 1
} else := sprintf("goes to %d clusters", [count(_deployments)]) if {
	_deployments != []
} else := "checked without its Clusters" if {
	not inventory.covers("fleet.cattle.io/Cluster")
}

default _outcome := {"text": "", "health": "ok"}

_outcome := {"text": ", but will be ErrApplied", "health": "bad"} if {
	some variant in _certain
	_refused[variant.options.name]
} else := {"text": ", but does not build", "health": "bad"} if {
	some variant in _certain
	variant.state == "failed"
} else := {"text": ", and was not rendered", "health": "unknown"} if {
	some variant in _certain
	variant.state == "unrendered"
}

_certain := [variant | some variant in plan.variants; not variant.assumed]

_lines := [line |
	some variant in plan.variants
	line := words.quoting(concat("", [_customization(variant.options.name), _on(variant)]), _shown(variant.options))
]

_customization(name) := "no customization" if name == "none"

else := concat(" ", ["customization", name])

_on(variant) := concat("", [" on ", clusters.some_of(ids)]) if {
	ids := [id | some [id, name] in _deployments; name == variant.options.name]
	ids != []
} else := ""

_shown(options) := concat(", ", array.concat(
	[concat(" ", [label, options[key]]) | some [key, label] in _labels],
	[concat(" ", ["overlay", name]) | some name in value.list(options, "overlays")],
))

_labels := [
	["namespace", "namespace"],
	["defaultNamespace", "default namespace"],
	["serviceAccount", "service account"],
	["chart", "chart"],
	["version", "version"],
	["kustomizeDir", "kustomize"],
]
