# METADATA
# description: |
#   What came of reading and rendering the subject, if it is a HelmOp, or a Bundle that
#   Statute made from a folder. The shape is that of Plan in internal/source/fleet.
package statute.fleet.model.plan

import data.statute.lib.value

found := data.facts["fleet.plans"][id][0] if id := data.subject.id

default is_from_folder := false

is_from_folder if {
	input.kind == "Bundle"
	found
}

# METADATA
# description: The path of one of the subject's fields as the user wrote it, which may be in a fleet.yaml.
path(steps) := steps if {
	not is_from_folder
} else := array.concat(found.targets[steps[2]], array.slice(steps, 3, count(steps))) if {
	steps[1] == "targets"
} else := array.slice(steps, 1, count(steps))

variants := value.list(found, "variants")
