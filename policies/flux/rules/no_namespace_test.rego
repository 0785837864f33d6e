package statute.flux.rules["no-namespace_test"]

import data.harness
import data.statute.flux.fixtures_test as f

_rule := "flux/no-namespace"

_apps := f.kustomization("apps", {})

test_one_violation_for_all_objects if {
	ids := ["/ConfigMap/default/settings", "apps/Deployment/default/web"]
	[found] := harness.fires(_rule, [_apps], f.followed({"apps": {"no_namespace": ids}}))
	contains(found.message, "ConfigMap settings, Deployment web")
}

_widgets := f.followed({"apps": {"no_namespace": ["example.com/Widget/default/one"]}})

_definition(scope) := {
	"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
	"metadata": {"name": "widgets.example.com"},
	"spec": {"group": "example.com", "names": {"kind": "Widget"}, "scope": scope},
}

test_definition_says_namespaced if harness.fires(_rule, [_apps, _definition("Namespaced")], _widgets)

test_definition_says_cluster if harness.quiet(_rule, [_apps, _definition("Cluster")], _widgets)

test_kind_is_not_known if harness.quiet(_rule, [_apps], _widgets)

test_not_followed if harness.quiet(_rule, [_apps], {})

test_reference_to_it_is_no_second_violation if {
	unplaced := json.remove(f.source, ["metadata/namespace"])
	options := f.followed({"apps": {"no_namespace": ["source.toolkit.fluxcd.io/GitRepository/default/platform"]}})
	[found.rule | some found in harness.violations([_apps, unplaced], options)] == [_rule]
}
