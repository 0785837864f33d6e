package statute.flux.rules["two-owners_test"]

import data.harness
import data.statute.flux.fixtures_test as f

_rule := "flux/two-owners"

_id := "/ConfigMap/flux-system/settings"

_owned_by(names) := object.union(
	f.followed({name: {"objects": [_id]} | some name in names}),
	{"facts": {"source.origins": {_id: [{"deployed_by": [f.id(name) | some name in names]}]}}},
)

_with(config) := [f.kustomization("apps", {}), f.kustomization("more", {}), config]

test_once_for_the_pair if {
	[found] := harness.fires(_rule, _with(f.config("settings", {})), _owned_by(["apps", "more"]))
	found.message == "Kustomization flux-system/apps also applies ConfigMap flux-system/settings"
	found.severity == "warning"
}

test_one_owner if harness.quiet(_rule, _with(f.config("settings", {})), _owned_by(["apps"]))

test_created_only_if_absent if {
	annotations := {"kustomize.toolkit.fluxcd.io/ssa": "IfNotPresent"}
	config := object.union(f.config("settings", {}), {"metadata": {"annotations": annotations}})
	harness.quiet(_rule, _with(config), _owned_by(["apps", "more"]))
}

test_not_followed if harness.quiet(_rule, _with(f.config("settings", {})), {})

_contested := object.union(_owned_by(["apps", "more"]), {"facts": {"source.origins": {_id: [{
	"deployed_by": [f.id("apps"), f.id("more")],
	"contested": true,
}]}}})

test_different_content_is_an_error if {
	[found] := harness.fires(_rule, _with(f.config("settings", {})), _contested)
	found.severity == "error"
}

test_two_versions_of_what_serves_nothing[kind] if {
	some [group, api_version, kind] in [["example.com", "example.com/v1", "Dashboard"], ["", "v1", "ServiceAccount"]]
	id := sprintf("%s/%s/flux-system/load", [group, kind])
	contested := object.union(f.config("load", {}), {"apiVersion": api_version, "kind": kind})
	origins := {id: _contested.facts["source.origins"][_id]}
	options := object.union(f.followed({"more": {"objects": [id]}}), {"facts": {"source.origins": origins}})
	[found] := harness.fires(_rule, _with(contested), options)
	found.severity == "warning"
}
