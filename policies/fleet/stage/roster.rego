# METADATA
# description: Indexes Clusters, so that a target need not try every one.
package statute.fleet.stage.roster

import data.statute.fleet.model.cluster
import data.statute.lib.kube

facts contains {"index": "fleet.clusters", "key": data.subject.namespace, "value": data.subject.name}

facts contains {"index": "fleet.labelled", "key": key, "value": data.subject.name} if {
	some label, text in kube.labels(input)
	key := sprintf("%s/%s=%v", [data.subject.namespace, label, text])
}

facts contains {"index": "fleet.display_name", "key": cluster.id, "value": name} if {
	name := input.metadata.labels["management.cattle.io/cluster-display-name"]
	not name in {"", data.subject.name}
}

facts contains {"index": "fleet.home_of", "key": cluster.id, "value": cluster.home}

facts contains {"index": "fleet.cluster_at", "key": cluster.home, "value": place} if {
	cluster.home != ""
	place := {"namespace": data.subject.namespace, "name": data.subject.name}
}

facts contains {"index": "fleet.check_ins", "key": "all", "value": cluster.last_seen_ns}
