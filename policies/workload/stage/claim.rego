# METADATA
# description: Predicts whether a claim is bound.
package statute.workload.stage.claim

import data.statute.workload.model.dependency
import data.statute.workload.model.storage

facts := dependency.assumptions(storage.classes)
