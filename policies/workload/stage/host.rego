# METADATA
# description: Publishes the hosts and paths that an Ingress takes, with what puts the oldest first.
package statute.workload.stage.host

import data.statute.lib.value
import data.statute.workload.model.ingress

facts contains {"index": "workload.urls", "key": claim.key, "value": [_created, data.subject.id]} if {
	some claim in ingress.claims
}

# One that is not applied yet comes after all that are.
_created := input.metadata.creationTimestamp if {
	value.text(input.metadata, "creationTimestamp") != ""
} else := "later"
