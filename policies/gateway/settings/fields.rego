# METADATA
# description: |
#   Finds the fields of Envoy Gateway's resources that a table has a row for. A table's keys are paths
#   under spec, with * for each member of a list. What is under `backendSettings` counts from there.
package statute.gateway.settings.fields

# METADATA
# description: Each such field of an object, with its `row`, `path` and `value`.
in_table(obj, table) := [{"row": table[field.pattern], "path": field.path, "value": field.value} |
	some field in _all(object.remove(obj.spec, ["targetRef", "targetRefs", "targetSelectors"]))
]

# Without their targets many policies are alike, so this is seldom run.
_all(spec) := [{"pattern": pattern, "path": array.concat(["spec"], steps), "value": found} |
	walk(spec, [steps, found])
	found != null
	pattern := regex.replace(concat(".", [_step(step) | some step in steps]), `^.*backendSettings\.`, "")
]

_step(step) := "*" if {
	is_number(step)
} else := step
