# METADATA
# description: |
#   Decides what an object's statute/ignore annotation does. The host asks only about
#   an object that has one, once every round is over. The input has the `annotation`,
#   and the object's `violations` as the report has them.
package statute.input.suppression

import data.statute.input.model.ignore
import data.statute.input.rules["invalid-suppression"] as invalid
import data.statute.input.rules["unused-suppression"] as unused

# METADATA
# description: The positions of the violations that are dropped.
excused contains i if {
	some i, violation in input.violations
	some entry in ignore.entries
	ignore.excuses(entry, violation)
}

# METADATA
# description: What is wrong with the annotation itself.
violations := invalid.violations | unused.violations
