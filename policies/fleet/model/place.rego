# METADATA
# description: Where a BundleDeployment belongs, by its labels and its namespace.
package statute.fleet.model.place

import data.statute.fleet.model.clusters

# Every label is a string by now, since the input pack drops the rest.
default _workspace := ""

_workspace := input.metadata.labels["fleet.cattle.io/bundle-namespace"]

# METADATA
# description: The id of its Bundle.
# scope: document
default bundle := ""

bundle := concat("/", ["fleet.cattle.io/Bundle", _workspace, input.metadata.labels["fleet.cattle.io/bundle-name"]])

has_bundle if data.objects["fleet.cattle.io/Bundle"][_workspace][input.metadata.labels["fleet.cattle.io/bundle-name"]]

# METADATA
# description: NAMESPACE/NAME of its Cluster.
# scope: document
default cluster := "/"

cluster := concat("/", [
	input.metadata.labels["fleet.cattle.io/cluster-namespace"],
	input.metadata.labels["fleet.cattle.io/cluster"],
])

# METADATA
# description: The ids of the GitRepo and the HelmOp that it names.
sources := sources_in(_workspace)

sources_in(namespace) := [concat("/", [kind, namespace, name]) |
	some kind, label in {
		"fleet.cattle.io/GitRepo": "fleet.cattle.io/repo-name",
		"fleet.cattle.io/HelmOp": "fleet.cattle.io/fleet-helm-name",
	}
	name := input.metadata.labels[label]
	name != ""
]

# METADATA
# description: Its Cluster is a candidate of its Bundle, but no longer matches.
# scope: document
default orphan := false

orphan if {
	host := data.facts["fleet.cluster_at"][data.subject.namespace][0]
	matched := data.facts["fleet.reach"][bundle][0][host.namespace].matched
	not matched[host.name]
}

# METADATA
# description: The Bundle and the Cluster, to start a message with.
title := sprintf("bundle %s on cluster %s", [data.subject.name, clusters.title(cluster)]) if cluster != "/"

else := sprintf("bundle %s", [data.subject.name])

# METADATA
# description: Its Cluster, for a finding's `related`.
related := [clusters.target(cluster) | cluster != "/"]
