package statute.flux.rules["source-not-found_test"]

import data.harness
import data.statute.flux.fixtures_test as f

_rule := "flux/source-not-found"

_from(ref) := f.kustomization("apps", {"sourceRef": ref})

test_misspelt if {
	[found] := harness.fires(_rule, [f.source, _from({"name": "platfrom"})], {})
	[found.severity, found.path] == ["error", "spec.sourceRef.name"]
}

test_reference_lacks_its_namespace if {
	elsewhere := object.union(_from({}), {"metadata": {"namespace": "shop"}})
	[found] := harness.fires(_rule, [f.source, elsewhere], {})
	found.severity == "error"
}

test_reference_to_the_bootstrap_source_lacks_its_namespace if {
	root := _from({"name": "flux-system"})
	elsewhere := object.union(root, {"metadata": {"namespace": "shop"}})
	[found] := harness.fires(_rule, [root, elsewhere], {})
	found.severity == "error"

	[alone] := harness.fires(_rule, [elsewhere], {})
	alone.severity == "warning"
}

test_chart_of_a_release if {
	[found] := harness.fires(_rule, [f.release("web", {})], {"complete": true})
	found.path == "spec.chart.spec.sourceRef.name"
}

test_absence_alone_is_one_warning if {
	[found] := harness.fires(_rule, [f.kustomization("apps", {}), f.kustomization("more", {})], {})
	found.severity == "warning"
	contains(found.message, "1 other object")
}

test_release_in_an_overlay_that_nothing_deploys if {
	origins := {"helm.toolkit.fluxcd.io/HelmRelease/flux-system/web": [{"renderer": "kustomize"}]}
	[found] := harness.fires(_rule, [f.release("web", {})], {"facts": {"source.origins": origins}})
	found.severity == "info"
}

test_suspended_is_a_warning if {
	[found] := harness.fires(_rule, [f.kustomization("apps", {"suspend": true})], {"complete": true})
	found.severity == "warning"
}

test_resource_set_may_create_it if {
	resources := {
		"apiVersion": "fluxcd.controlplane.io/v1", "kind": "ResourceSet", "metadata": {"name": "tenants"},
		"spec": {"resources": [{"kind": "GitRepository", "metadata": {"name": "<< inputs.id >>"}}]},
	}
	[found] := harness.fires(_rule, [resources, _from({})], {})
	found.severity == "info"
}

test_quiet[name] if {
	generator := {
		"apiVersion": "source.extensions.fluxcd.io/v1beta1", "kind": "ArtifactGenerator",
		"metadata": {"name": "split", "namespace": "flux-system"}, "spec": {"artifacts": [{"name": "apps"}]},
	}
	some name, documents in {
		"present": [f.source, _from({})],
		"absent field": [_from(null)],
		"bootstrap source": [_from({"kind": "OCIRepository", "name": "flux-system"})],
		"generated artifact": [generator, _from({"kind": "ExternalArtifact", "name": "apps"})],
		"partial export": [f.reporting(_from({}), "False", "BuildFailed")],
		"reported Ready": [f.source, f.reporting(_from({"name": "platfrom"}), "True", "ReconciliationSucceeded")],
	}
	harness.quiet(_rule, documents, {})
}
