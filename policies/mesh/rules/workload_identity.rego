# METADATA
# title: Workload Identity Federation is off
# description: TRAFFIC_DIRECTOR needs it on the cluster and on every Standard node pool.
# custom:
#   severity: error
#   kinds: [MeshCluster]
#   live: true
package statute.mesh.rules["workload-identity"]

import data.statute.lib.result
import data.statute.mesh.model.cluster
import data.statute.mesh.model.identity

report.cluster contains result.violation(rego.metadata.chain(), finding) if {
	some gap in identity.gaps(cluster.this.gke.content)
	finding := object.union(_words(gap), {"origin": cluster.this.gke.origin, "path": gap.path})
}

_words(gap) := {
	"message": sprintf("node pool %s does not use the GKE metadata server", [gap.pool]),
	"key": gap.pool,
	"fix": "enable Workload Identity Federation: gcloud container node-pools update --workload-metadata=GKE_METADATA",
} if {
	gap.pool
} else := {
	"message": "the cluster has no workload pool",
	"fix": "enable Workload Identity Federation: gcloud container clusters update --workload-pool=PROJECT.svc.id.goog",
}
