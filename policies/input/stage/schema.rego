# METADATA
# description: Adds what the statute command found with the kind's schema to the faults that Rego found.
package statute.input.stage.schema

facts := [{"index": "input.faults", "key": id, "value": object.union(fault, {"from_schema": true})} |
	id := data.subject.id
	not data.facts.observed[id]
	some fault in data.facts["schema.faults"][id]
]
