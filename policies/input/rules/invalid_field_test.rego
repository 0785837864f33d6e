package statute.input.rules["invalid-field_test"]

import data.harness
import data.statute.input.model.fixtures_test as make

_found(document) := {[found.path, found.message, found.fix] |
	some found in harness.fires("input/invalid-field", [document], {})
}

test_quoted_port if {
	_found(make.backend({"name": "web", "port": "80"})) == {[
		"spec.rules[0].backendRefs[0].port",
		`port must be a whole number, but is the string "80"`,
		"remove the quotes",
	]}
}

test_fraction if {
	some [_, message, _] in _found(make.backend({"name": "web", "weight": 0.5}))
	message == "weight must be a whole number, but is the number 0.5"
}

test_map_for_a_list_is_one_finding if {
	_found(make.route({"parentRefs": {"port": "x"}})) == {[
		"spec.parentRefs",
		"parentRefs must be a list, but is a map",
		"start each item with a dash",
	]}
}

test_item_of_a_list if {
	some [path, message, _] in _found(make.route({"hostnames": ["a.example", 7]}))
	[path, message] == ["spec.hostnames[1]", "an item of hostnames must be a string, but is the number 7"]
}

test_required_field_absent_or_null if {
	every ref in [{"port": 80}, {"name": null, "port": 80}] {
		_found(make.backend(ref)) == {["spec.rules[0].backendRefs[0].name", "name is required, but is missing", "add name"]}
	}
}

test_mistyped_required_field_is_not_also_missing if count(_found(make.backend({"name": false}))) == 1

test_spec_absent_null_or_mistyped if {
	every document in [object.remove(make.route({}), ["spec"]), make.route(null), make.route(false), make.route("x")] {
		[path | some [path, _, _] in _found(document)] == ["spec"]
	}
}

test_metadata_of_any_kind if {
	document := make.settings({
		"name": "a",
		"labels": {"example.com/on": true, "fine": "x"},
		"annotations": ["x"],
		"finalizers": [1],
	})
	{path | some [path, _, _] in _found(document)} == {
		`metadata.labels["example.com/on"]`,
		"metadata.annotations",
		"metadata.finalizers[0]",
	}
}

test_name_absent_or_mistyped if {
	every metadata in [{}, {"name": null}, {"name": ""}, {"name": 7}] {
		[path | some [path, _, _] in _found(make.settings(metadata))] == ["metadata.name"]
	}
}

test_own_version_decides_what_is_required if {
	route := object.union(make.route({"rules": [{"backendRefs": [{"name": "db"}]}]}), {"kind": "TLSRoute"})
	[path | some [path, _, _] in _found(route)] == ["spec.hostnames"]

	older := object.union(route, {"apiVersion": "gateway.networking.k8s.io/v1alpha2"})
	harness.quiet("input/invalid-field", [older], {})
}

test_no_gateway_finding_beside_it if {
	report := harness.report([make.backend({"name": "absent", "port": "80"})], {"complete": true})
	[violation.rule | some violation in report.violations] == ["input/invalid-field"]
}

test_healthy if {
	every document in [
		make.backend({"name": "web", "port": 80}),
		make.backend({"name": "web", "port": "${PORT}"}),
		make.route({"hostnames": [null], "rules": null, "parentRefs": "${PARENTS}"}),
		make.settings({"generateName": "a-", "creationTimestamp": null, "labels": {"a": null}}),
	] {
		harness.quiet("input/invalid-field", [document], {})
	}
}

test_metadata_lost_by_a_slip if {
	every slip in [{"metadata": null, "name": "web"}, {"metdata": {"name": "web"}}] {
		found := harness.fires("input/invalid-field", [object.union({"apiVersion": "v1", "kind": "Service"}, slip)], {})
		[one.message | some one in found] == ["this Service has no metadata, so it was not checked"]
	}
}

test_tool_file_without_metadata if {
	harness.quiet("input/invalid-field", [{"apiVersion": "kind.x-k8s.io/v1alpha4", "kind": "Cluster", "name": "dev"}], {})
}

test_label_that_flux_drops if {
	origins := {"/ConfigMap/default/a": [{"deployed_by": ["kustomize.toolkit.fluxcd.io/Kustomization/a/b"]}]}
	document := make.settings({"name": "a", "labels": {"on": true}})
	[found] := harness.fires("input/invalid-field", [document], {"facts": {"source.origins": origins}})
	found.severity == "warning"
}

test_file_that_flux_does_not_apply_may_be_a_patch if {
	metadata := {"name": "flux-system", "namespace": "flux-system"}
	bootstrap := {"apiVersion": "source.toolkit.fluxcd.io/v1", "kind": "GitRepository", "metadata": metadata}
	[found] := harness.fires("input/invalid-field", [make.backend({"port": 80})], {"inventory": [bootstrap]})
	found.severity == "warning"
}

test_what_a_schema_found[message] if {
	some message, fault in {
		"port must be from 1 to 9, but is 0": {"problem": "range", "got": 0, "min": 1, "max": 9},
		"port is refused: it is taken": {"problem": "rule", "said": "it is taken"},
		"port is refused: it must hold that self > 1": {"problem": "rule", "expression": "self > 1"},
		"the change empties port, which server-side apply turns into a null and refuses": {"problem": "emptied"},
	}
	facts := {"schema.faults": {"/ConfigMap/default/a": [object.union(fault, {"path": ["spec", "port"]})]}}
	[found] := harness.fires("input/invalid-field", [make.settings({"name": "a"})], {"facts": facts})
	found.message == message
}

test_missing_field_beside_what_flux_deploys_may_be_a_patch if {
	apps := "kustomize.toolkit.fluxcd.io/Kustomization/flux-system/apps"
	patch := {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "a"}, "spec": {"type": "NodePort"}}
	facts := {"source.deliveries": {apps: [{"state": "rendered"}]}, "source.origins": {apps: [{"deployed_by": [apps]}]}}
	harness.fires("input/invalid-field", [patch], {"facts": facts})[0].severity == "warning"
	harness.fires("input/invalid-field", [patch], {})[0].severity == "error"
}
