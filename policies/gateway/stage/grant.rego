package statute.gateway.stage.grant

import data.statute.gateway.model.grants

facts contains {"index": "gateway.grants", "key": key, "value": true} if {
	some from in input.spec.from
	some to in input.spec.to
	key := grants.key(
		{"kind": _kind(from), "namespace": from.namespace},
		{"kind": _kind(to), "namespace": data.subject.namespace, "name": object.get(to, "name", "")},
	)
}

# Such a grant may allow any reference into its namespace.
facts contains {"index": "gateway.grants_with_variables", "key": data.subject.namespace, "value": input.spec} if {
	contains(json.marshal(input.spec), "${")
}

_kind(entry) := concat("/", [object.get(entry, "group", ""), entry.kind])
