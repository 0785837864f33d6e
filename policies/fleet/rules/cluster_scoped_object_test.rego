package statute.fleet.rules["cluster-scoped-object_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/cluster-scoped-object"

_documents := [make.local, make.repo(make.everywhere), make.from_folder([], {})]

_forcing(kind, fields) := make.planned({"variants": [make.variant(object.union(fields, {"forced": {kind: "web"}}))]})

_role := "rbac.authorization.k8s.io/ClusterRole"

test_target_namespace if {
	[found] := harness.fires(_rule, _documents, _forcing(_role, {}))
	[found.resource.kind, found.path] == ["GitRepo", "spec.targetNamespace"]
	harness.resource("Bundle", "web", _documents, _forcing(_role, {})).status.display.state == "ErrApplied"
}

test_namespace_of_the_file if {
	[found] := harness.fires(_rule, _documents, _forcing(_role, {"namespace_path": ["namespace"]}))
	[found.resource.kind, found.path, found.severity] == ["Bundle", "namespace", "error"]
}

test_namespaced_or_unknown_kind if harness.quiet(_rule, _documents, _forcing("example.com/Widget", {}))

test_nothing_forced if harness.quiet(_rule, _documents, make.planned({"variants": [make.variant({})]}))
