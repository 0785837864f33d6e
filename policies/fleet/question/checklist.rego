# METADATA
# description: For `statute explain`, the deployments that fail, and then the steps by which a source reaches a cluster.
package statute.fleet.question.checklist

import data.statute.fleet.model.inventory

answer := array.concat(_failing, [_written(step) | some step in _steps; _kind in step.kinds]) if {
	startswith(input.kind, "fleet.cattle.io/")
	_kind in {"GitRepo", "HelmOp", "Bundle", "Cluster"}
}

_kind := trim_prefix(input.kind, "fleet.cattle.io/")

_troubled := [entry[1] | some entry in data.facts["fleet.troubled"][input.id]]

_named_singly := 5

_failing := [{"title": one.goal, "checks": _checks_of([one])} | some one in array.slice(_troubled, 0, _named_singly)]

_checks_of(deployments) := [check |
	some one in deployments
	some check in [_check(one.id, _deployment_rules), _check(one.cluster, ["cluster-silent", "wait-check-in"])]
]

_deployment_rules := ["err-applied", "waiting-for-dependency", "not-ready", "wait-applied", "modified"]

_check(id, rules) := {"on": id, "rules": [concat("/", ["fleet", rule]) | some rule in rules]}

# A `live` step cannot be checked on a manifest, and a `deployed` one not without BundleDeployments.
_steps := [
	{
		"title": "Fleet accepts it",
		"kinds": ["GitRepo", "HelmOp", "Bundle"],
		"rules": ["restricted", "not-accepted", "invalid-helm-options", "bundle-name-taken", "helm-secret-missing"],
	},
	{
		"title": "Fleet has read its newest version",
		"kinds": ["GitRepo", "HelmOp"],
		"rules": ["polling-failed", "stalled", "sync-unfinished"],
		"needs": "live",
	},
	{
		"title": "Its bundles are valid",
		"kinds": ["GitRepo", "HelmOp", "Bundle"],
		"rules": [
			"bundle-error", "path-not-found", "unknown-key", "invalid-template", "label-missing",
			"cluster-scoped-object", "invalid-dependency", "dependency-not-found",
		],
		"needs": "bundles",
	},
	{
		"title": "Its targets match a cluster",
		"kinds": ["GitRepo", "HelmOp", "Bundle"],
		"rules": ["invalid-selector", "no-target"],
		"needs": "clusters",
	},
	{"title": "Its agent reports", "kinds": ["Cluster"], "rules": ["cluster-silent", "wait-check-in"], "needs": "live"},
	{
		"title": {true: "Its deployments are ready", false: "Its other deployments are ready"}[_troubled == []],
		"kinds": ["GitRepo", "HelmOp", "Bundle", "Cluster"],
		"rules": ["reported-failure"],
		"more": _checks_of(array.slice(_troubled, _named_singly, count(_troubled))),
		"needs": "deployments",
	},
]

_written(step) := object.union(
	{
		"title": step.title,
		"checks": array.concat([_check(id, step.rules) | some id in _subjects], object.get(step, "more", [])),
	},
	_unverified(object.get(step, "needs", "")),
)

_subjects := {input.id} | _bundles

_bundles contains entry[2].id if some entry in data.facts["fleet.bundles"][input.id]

_unverified(need) := {"unknown": true, "note": _unmet[need]} if _unmet[need]

else := {}

_unmet["live"] := "it was not read from a cluster" if not data.facts.observed[input.id]

_unmet["bundles"] := "none of them is in the input" if {
	_kind == "GitRepo"
	_bundles == set()
}

_unmet["clusters"] := "no Cluster is in the input" if not inventory.covers("fleet.cattle.io/Cluster")

_unmet["deployments"] := "the input lacks BundleDeployments" if {
	not inventory.covers("fleet.cattle.io/BundleDeployment")
} else := "the input lacks some of its BundleDeployments" if {
	reported := inventory.object_of(input.id).status.summary.desiredReady
	data.computed[input.id].status.summary.desiredReady < reported
}
