package statute.flux.rules["invalid-url_test"]

import data.harness
import data.statute.flux.fixtures_test as f

_rule := "flux/invalid-url"

_with(kind, spec) := [
	object.union(f.source, {"kind": kind, "spec": spec}),
	f.release("web", {"chart": {"spec": {"sourceRef": {"kind": kind}}}}),
]

test_registry_without_its_type if {
	documents := _with("HelmRepository", {"url": "oci://example.com/charts"})
	[found] := harness.fires(_rule, documents, {})
	[found.severity, found.path] == ["error", "spec.url"]
	harness.resource("HelmRelease", "web", documents, {}).status.conditions[0].reason == "SourceNotReady"
}

test_index_with_type_oci if {
	harness.fires(_rule, _with("HelmRepository", {"url": "https://example.com", "type": "oci"}), {})
}

test_tag_or_digest if {
	every url in ["oci://example.com/web:1.0", "oci://example.com:5000/a/web@sha256:0a"] {
		harness.fires(_rule, _with("OCIRepository", {"url": url}), {})
	}
}

test_valid if {
	harness.quiet(_rule, _with("HelmRepository", {"url": "oci://example.com/charts", "type": "oci"}), {})
	harness.quiet(_rule, _with("HelmRepository", {"url": "https://example.com"}), {})
	harness.quiet(_rule, _with("OCIRepository", {"url": "oci://example.com:5000/web"}), {})
	harness.quiet(_rule, _with("OCIRepository", {"url": "oci://example.com/${NAME:=web}"}), {})
}

test_absent_field if harness.quiet(_rule, _with("HelmRepository", {}), {})
