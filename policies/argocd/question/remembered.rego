# METADATA
# description: The namespaces that Applications created in their own cluster before a change.
package statute.argocd.question.remembered

answer := [{"index": "core.provided_before", "key": id, "value": true} |
	some key, _ in data.facts["argocd.namespaces"]
	[cluster, id] := split(key, " ")
	cluster == ""
]
