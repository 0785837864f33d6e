package statute.input.rules["unknown-kind_test"]

import data.harness
import data.statute.input.model.fixtures_test as make

_as(api_version, kind) := object.union(make.route({}), {"apiVersion": api_version, "kind": kind})

test_misspelt if {
	every document, fix in {
		_as("gateway.networking.k8s.io/v1", "httproute"): "did you mean HTTPRoute?",
		_as("gateway.networking.k8s.io/v1", "Gatewya"): "did you mean Gateway?",
		_as("v1", "service"): "did you mean Service?",
		_as("apps/v1", "Statefulset"): "did you mean StatefulSet?",
		_as("apps/v1", "Deploymnet"): "did you mean Deployment?",
		_as("helm.toolkit.fluxcd.io/v2", "HELMRELEASE"): "did you mean HelmRelease?",
		_as("argoproj.io/v1alpha1", "Aplication"): "did you mean Application?",
	} {
		[found] := harness.fires("input/unknown-kind", [document], {})
		[found.path, found.fix] == ["kind", fix]
	}
}

test_mistyped_api_version if {
	every document, meant in {
		_as("gateway.network.k8s.io/v1", "HTTPRoute"): "gateway.networking.k8s.io/v1",
		_as("networking.k8s.io/v1", "HTTPRoute"): "gateway.networking.k8s.io/v1",
		_as("v1", "Deployment"): "apps/v1",
		_as("apps/v2", "Deployment"): "apps/v1",
		_as("core/v1", "Service"): "v1",
	} {
		[found] := harness.fires("input/unknown-kind", [document], {})
		[found.path, found.fix] == ["apiVersion", sprintf("change apiVersion to %s", [meant])]
	}
}

test_half_an_identity if {
	every key in ["apiVersion", "kind"] {
		[found] := harness.fires("input/unknown-kind", [object.remove(make.route({}), [key])], {})
		found.fix == sprintf("add %s", [key])
	}
}

test_misspelt_key if {
	[found] := harness.fires("input/unknown-kind", [{"apiversion": "v1", "kind": "Pod", "metadata": {}}], {})
	found.fix == "change apiversion to apiVersion"
}

test_unfamiliar_or_no_object if {
	every document in [
		_as("gateway.networking.k8s.io/v1", "SCTPListener"),
		_as("example.com/v1", "HttpRoute"),
		_as("v1", "Nod"),
		_as("argoproj.io/v1alpha1", "Rollout"),
		_as("source.toolkit.fluxcd.io/v1", "OCIRepository"),
		_as("networking.istio.io/v1", "Gateway"),
		_as("serving.knative.dev/v1", "Service"),
		{"apiVersion": "v2", "name": "chart"},
		{"metadata": {"name": "a"}},
		{"kind": "DaemonSet", "metadata": {"labels": {}}},
		{"kind": "ZarfPackageConfig", "metadata": {"name": "a"}},
		{"apiVersion": "score.dev/v1b1", "metadata": {"name": "a"}},
		{"apiVersion": "v1", "baseDomain": "example.com", "metadata": {"name": "a"}},
	] {
		harness.quiet("input/unknown-kind", [document], {})
	}
}
