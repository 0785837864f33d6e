# METADATA
# description: Checks that what should make a Secret can.
package statute.workload.stage.maker

import data.statute.workload.model.maker

facts := maker.assumptions
