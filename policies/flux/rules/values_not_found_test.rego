package statute.flux.rules["values-not-found_test"]

import data.harness
import data.statute.flux.fixtures_test as f

_rule := "flux/values-not-found"

_with(entry) := f.release("web", {"valuesFrom": [object.union({"kind": "ConfigMap", "name": "values"}, entry)]})

test_missing_object if harness.fires(_rule, [_with({})], {"complete": true})

test_missing_key if {
	[found] := harness.fires(_rule, [_with({}), f.config("values", {"web.yaml": ""})], {})
	[found.severity, found.path] == ["error", "spec.valuesFrom[0].valuesKey"]
}

test_present if harness.quiet(_rule, [_with({"valuesKey": "web.yaml"}), f.config("values", {"web.yaml": ""})], {})

test_optional if harness.quiet(_rule, [_with({"optional": true})], {"complete": true})

test_absent_field if harness.quiet(_rule, [f.release("web", {})], {"complete": true})
