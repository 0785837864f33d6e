# METADATA
# description: Checks that an autoscaler has something to scale, and to scale by.
package statute.workload.stage.autoscaler

import data.statute.workload.model.autoscaler
import data.statute.workload.model.dependency

facts := dependency.assumptions(autoscaler.targets)
