# METADATA
# description: Of two gcloud documents for one thing the last wins, but inventory never replaces input.
package statute.mesh.model.document

# METADATA
# description: A fact that files the subject's content under a key.
filed(index, key, content) := {
	"index": index,
	"key": key,
	"value": [data.subject.inventory == false, data.subject.id, content],
}

# METADATA
# description: The winner among filed values, as {evaluated, origin, content}.
last(values) := {"evaluated": evaluated, "origin": origin, "content": content} if {
	[evaluated, origin, content] := max(values)
}
