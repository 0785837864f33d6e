# METADATA
# description: A ClusterGroup's Clusters, by name.
package statute.fleet.model.group

import data.statute.fleet.model.clusters
import data.statute.fleet.model.reported
import data.statute.fleet.model.summary
import data.statute.lib.kube

names := sort(clusters.group(data.subject.namespace, data.subject.name).clusters)

statuses := [data.computed[kube.id("fleet.cattle.io/Cluster", data.subject.namespace, name)].status |
	some name in names
]

totals := summary.merged([status.summary | some status in statuses])

is_thin if reported.lacks_members(totals.desiredReady)
