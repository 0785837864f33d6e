package statute.flux.rules["namespace-not-found_test"]

import data.harness
import data.statute.flux.fixtures_test as f

_rule := "flux/namespace-not-found"

_namespace := {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "monitoring"}}

_to(namespace) := f.kustomization("apps", {"targetNamespace": namespace})

test_misspelt if {
	[found] := harness.fires(_rule, [_namespace, _to("monitorng")], {})
	[found.severity, found.path] == ["error", "spec.targetNamespace"]
}

test_namespace_of_an_object if {
	options := f.followed({"apps": {"objects": ["/ConfigMap/monitorng/settings"]}})
	harness.fires(_rule, [_namespace, f.kustomization("apps", {})], options)
}

test_absence_alone if harness.quiet(_rule, [_to("shop")], {})

test_release_creates_it if {
	release := f.release("web", {"targetNamespace": "shop", "install": {"createNamespace": true}})
	harness.quiet(_rule, [release, _to("shop")], {"complete": true})
}

test_release_cannot_create_its_own if {
	release := f.release("web", {"targetNamespace": "shop", "install": {"createNamespace": true}})
	harness.fires(_rule, [object.union(release, {"metadata": {"namespace": "shop"}}), _to("shop")], {"complete": true})
}

test_absent_field if harness.quiet(_rule, [f.kustomization("apps", {})], {"complete": true})
