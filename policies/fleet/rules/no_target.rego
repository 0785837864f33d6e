# METADATA
# title: Targets match no cluster
# description: Nothing is deployed, yet Fleet shows a ready 0/0. It is a warning unless the input is complete.
# custom:
#   severity: error
#   kinds: [GitRepo, HelmOp, Bundle, fleet.yaml]
#   curable: true
package statute.fleet.rules["no-target"]

import data.statute.fleet.model.bundle
import data.statute.fleet.model.clusters
import data.statute.fleet.model.inventory
import data.statute.fleet.model.plan
import data.statute.fleet.model.selectors
import data.statute.fleet.model.shape
import data.statute.fleet.model.source
import data.statute.fleet.model.targets
import data.statute.lib.result

report.source contains result.violation(rego.metadata.chain(), _finding) if source.targets_nothing

report.bundle contains result.violation(rego.metadata.chain(), _finding) if {
	_has_own_targets
	not bundle.has_target
	selectors.faults == []
	not shape.spoils_targets
	inventory.covers(_cluster)
}

_has_own_targets if {
	bundle.sources == []
	not plan.is_from_folder
} else if {
	not plan.found.standalone
	plan.found.targets[_][0] == "overrideTargets"
}

_finding := object.union_n([_why, {"path": _path, "compared": targets.written}, inventory.evidence(_cluster)])

_cluster := "fleet.cattle.io/Cluster"

default _path := ["spec", "targets"]

_path := ["overrideTargets"] if plan.is_from_folder

# The Clusters of other workspaces that its targets would match.
_elsewhere contains concat("/", [namespace, name]) if {
	some namespace, _ in data.objects[_cluster]
	not targets.reach[namespace]
	some target in targets.selecting
	some name in targets.matching(namespace, target)
}

_why := {
	"message": sprintf("its targets match no cluster in workspace %s, but would match %s", [
		data.subject.namespace,
		clusters.some_of(_elsewhere),
	]),
	"fix": sprintf("move it to namespace %s, or add a BundleNamespaceMapping", [split(min(_elsewhere), "/")[0]]),
	"related": [clusters.target(id) | some id in array.slice(sort(_elsewhere), 0, 10)],
} if {
	_elsewhere != set()
} else := {
	"message": sprintf("it has no targets, and no cluster of %s is in a ClusterGroup `default`", [data.subject.namespace]),
	"fix": "add spec.targets; Fleet creates that group only in its own namespace, normally fleet-local",
} if {
	targets.defaulted
} else := {
	"message": sprintf("it matches nothing, since there is no Cluster in namespace %s", [data.subject.namespace]),
	"fix": "move it to the namespace of its Clusters, or add a BundleNamespaceMapping",
} if {
	not data.facts["fleet.clusters"][data.subject.namespace]
	count(targets.reach) == 1
} else := _why_no_match

_why_no_match := {
	"message": sprintf("it targets the ClusterGroup %s, which %s", [name, _group_trouble(name)]),
	"fix": "correct the name, or give the group a selector that matches the labels of its clusters",
	"related": [object.union(group, {"missing": true}) |
		group := {"kind": "fleet.cattle.io/ClusterGroup", "namespace": data.subject.namespace, "name": name}
		not clusters.group(data.subject.namespace, name)
	],
} if {
	count(targets.reach) == 1
	[name] := sort({object.get(target, "clusterGroup", "") | some target in targets.selecting})
	not name in {"", null}
	_group_trouble(name)
} else := {
	"message": "its targets match no cluster, which Fleet shows as a ready 0/0",
	"fix": sprintf("compare with `kubectl get clusters.fleet.cattle.io -n %s --show-labels`", [data.subject.namespace]),
}

_group_trouble(name) := "is not in the input" if {
	not clusters.group(data.subject.namespace, name)
} else := "holds no cluster" if {
	clusters.group(data.subject.namespace, name).clusters == set()
}
