# METADATA
# description: Publishes what each Application and ApplicationSet deploys, cluster by cluster.
package statute.argocd.stage.index

import data.statute.argocd.model.delivery
import data.statute.argocd.model.namespaces

facts contains {"index": "argocd.owners", "key": delivery.key(found), "value": [data.subject.id, found.digest]} if {
	some found in delivery.objects
}

facts contains {"index": "argocd.namespaces", "key": key, "value": data.subject.id} if {
	some name in namespaces.created
	key := delivery.key(namespaces.target(name))
}
