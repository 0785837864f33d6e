# METADATA
# description: Names the objects that an operator will create for its resource.
package statute.core.stage.maker

import data.statute.core.made

facts := made.facts
