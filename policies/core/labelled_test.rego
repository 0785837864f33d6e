package statute.core.labelled_test

import data.statute.core.labelled

_kind := "gateway.networking.k8s.io/HTTPRoute"

_objects := {_kind: {"shop": {
	"a": {"metadata": {"labels": {"app": "a", "tier": "web"}}},
	"b": {"metadata": {"labels": {"app": "b", "tier": "web"}}},
	"c": {"metadata": {}},
}}}

_published contains fact if {
	some name, obj in _objects[_kind].shop
	facts := labelled.facts with input as obj with data.subject as {"kind": _kind, "namespace": "shop", "name": name}
	some fact in facts
}

_index[fact.key] contains fact.value if some fact in _published

test_candidates if {
	facts := {"core.labels": _index}
	every case in [
		[{"matchLabels": {"app": "a", "tier": "web"}}, {"a"}],
		[{"matchLabels": {"app": "z"}}, set()],
		[{"matchExpressions": [{"key": "app", "operator": "In", "values": ["a", "b"]}]}, {"a", "b"}],
		[{"matchExpressions": [{"key": "app", "operator": "DoesNotExist"}]}, {"a", "b", "c"}],
	] {
		labelled.candidates(_kind, "shop", case[0]) == case[1] with data.objects as _objects with data.facts as facts
	}
}
