# METADATA
# description: What came of following the subject in the repository. Under conftest and on a cluster, nothing is known.
package statute.argocd.model.delivery

import data.statute.core.reference
import data.statute.core.scope
import data.statute.lib.origins
import data.statute.lib.value

outcome := found if {
	id := data.subject.id
	found := data.facts["source.deliveries"][id][0]
}

default details := {}

details := value.map(outcome, "details")

# METADATA
# description: The name of the cluster that it deploys to, which is empty for the one that Argo CD runs in.
cluster := value.text(details, "cluster")

# METADATA
# description: What it deploys, each a target with the `digest` of its content.
objects := [_settled(found) | not is_bootstrap_copy; some found in value.list(details, "objects")]

# METADATA
# description: Whether it names no namespace and deploys itself. The copy that it deploys is the one that counts.
is_bootstrap_copy if {
	input.metadata.namespaceAssumed
	some found in details.objects
	[found.kind, found.name] == [data.subject.kind, data.subject.name]
	found.namespace != data.subject.namespace
}

_settled(found) := object.union(found, {"namespace": ""}) if {
	scope.is_cluster_wide(found.kind)
} else := found

# METADATA
# description: The namespaces that it is known to put objects in.
namespaces contains found.namespace if {
	some found in objects
	scope.is_namespaced(found.kind)
}

# METADATA
# description: A key for a target in the subject's cluster.
key(target) := concat(" ", [cluster, reference.id(target)])

# METADATA
# description: How the subject shows in the tree, given what is known to be wrong with it.
glance(problem) := {"text": text, "health": health, "under": _applied_by} if [health, text] := _shown(problem)

_shown(problem) := ["bad", problem] if {
	problem != ""
} else := ["bad", failure] if {
	failure
} else := ["ok", sprintf("%d %s", [count(objects), _noun])] if {
	outcome.state == "rendered"
} else := ["unknown", "what it deploys was not rendered"]

failure := {"no-path": "its path does not exist", "failed": "what it deploys cannot be generated"}[outcome.state]

_noun := concat("", [_nouns[data.subject.kind], {true: "", false: "s"}[count(objects) == 1]])

_nouns := {"argoproj.io/Application": "object", "argoproj.io/ApplicationSet": "Application"}

default _applied_by := ""

_applied_by := min({owner | some owner in origins.own.deployed_by; owner != data.subject.id})
