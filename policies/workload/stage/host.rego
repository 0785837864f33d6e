# METADATA
# description: Publishes the hosts and paths that an Ingress takes, with what puts the oldest first.
package statute.workload.stage.host

import data.statute.workload.model.ingress

facts contains {"index": "workload.urls", "key": claim.key, "value": [ingress.created(input), data.subject.id]} if {
	some claim in ingress.claims
}
