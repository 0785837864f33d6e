# METADATA
# description: Publishes the names that a workload uses and no object has, to count how many workloads agree on each.
package statute.workload.stage.references

import data.statute.core.reference
import data.statute.workload.model.admission
import data.statute.workload.model.config

facts contains {"index": "workload.wanted_by", "key": reference.id(ref.target), "value": data.subject.id} if {
	some ref in (config.references | admission.accounts)
	not reference.resolve(ref.target)
}
