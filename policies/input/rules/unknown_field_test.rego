package statute.input.rules["unknown-field_test"]

import data.harness
import data.statute.input.model.fixtures_test as make

test_near_match if {
	[found] := harness.fires("input/unknown-field", [make.route({"hostname": ["a.example"]})], {})
	[found.path, found.fix] == ["spec.hostname", "did you mean hostnames?"]
}

test_misplaced_field_is_not_looked_into if {
	[found] := harness.fires("input/unknown-field", [make.route({"backendRefs": [{"nmae": 1}]})], {})
	contains(found.fix, "hostnames, parentRefs, rules")
}

test_slip_in_metadata if {
	[found] := harness.fires("input/unknown-field", [make.settings({"name": "a", "lables": {}})], {})
	found.fix == "did you mean labels?"
}

test_known_null_or_unchecked if {
	every document in [
		make.route({"hostnames": ["a.example"]}),
		make.route({"hostname": null}),
		make.settings({"name": "a", "clusterName": "b"}),
		object.union(make.settings({"name": "a"}), {"spec": {"anything": 1}}),
	] {
		harness.quiet("input/unknown-field", [document], {})
	}
}

test_spec_under_metadata if {
	[found] := harness.fires("input/unknown-field", [make.settings({"name": "a", "data": {"b": "c"}})], {})
	[found.path, found.severity] == ["metadata.data", "error"]
}

test_severity[name] if {
	flux := "kustomize.toolkit.fluxcd.io/Kustomization/flux-system/apps"
	some name, [fault, deployed_by, severity] in {
		"cluster may be newer": [{"path": ["dato"]}, [], "warning"],
		"its own schema": [{"path": ["other"], "own": true}, [], "error"],
		"slip that flux applies": [{"path": ["dato"]}, [flux], "error"],
		"misplaced and applied": [{"path": ["labels"], "belongs": ["metadata"]}, ["argoproj.io/Application/a/b"], "error"],
		"no slip": [{"path": ["other"]}, [flux], "warning"],
		"slip that helm applies": [{"path": ["dato"]}, ["helm.toolkit.fluxcd.io/HelmRelease/a/b"], "warning"],
	}
	facts := {
		"schema.faults": {"/ConfigMap/default/a": [object.union({"problem": "unknown", "known": ["data"]}, fault)]},
		"source.origins": {"/ConfigMap/default/a": [{"deployed_by": deployed_by}]},
	}
	[found] := harness.fires("input/unknown-field", [make.settings({"name": "a"})], {"facts": facts})
	found.severity == severity
}

test_field_of_a_newer_crd_in_the_input if {
	facts := {"schema.defined": {"gateway.networking.k8s.io/HTTPRoute": [true]}}
	harness.quiet("input/unknown-field", [make.route({"newer": 1})], {"facts": facts})
}
