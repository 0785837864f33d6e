# METADATA
# description: What a reference could name before a change, although no object had that name.
package statute.core.question.remembered

answer := [{"index": "core.provided_before", "key": id, "value": true} |
	some index in ["core.generated", "core.hashed"]
	some id, _ in data.facts[index]
]
