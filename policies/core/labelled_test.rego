package statute.core.labelled_test

import data.statute.core.labelled

_objects := {"/Pod": {"shop": {
	"a": {"metadata": {"labels": {"app": "a", "tier": "web"}}},
	"b": {"metadata": {"labels": {"app": "b", "tier": "web"}}},
	"c": {"metadata": {}},
}}}

test_candidates if {
	every case in [
		[{"matchLabels": {"app": "a", "tier": "web"}}, {"a"}],
		[{"matchLabels": {"app": "z"}}, set()],
		[{"matchExpressions": [{"key": "app", "operator": "In", "values": ["a", "b"]}]}, {"a", "b"}],
		[{"matchExpressions": [{"key": "app", "operator": "DoesNotExist"}]}, {"a", "b", "c"}],
	] {
		labelled.candidates("/Pod", "shop", case[0]) == case[1] with data.objects as _objects
	}
}
