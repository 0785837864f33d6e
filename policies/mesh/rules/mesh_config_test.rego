package statute.mesh.rules["mesh-config_test"]

import data.harness
import data.statute.mesh.fixtures_test as fixture

_config(text) := fixture.system_config("istio-asm-managed-rapid", {"mesh": text})

test_names_each_field if {
	text := yaml.marshal({
		"enableTracing": false,
		"extensionProviders": [{"stackdriver": {}}, {"stackdriver": {"debug": true}}],
		"defaultConfig": {"proxyMetadata": {"HTTP_PROXY": "x"}},
	})
	found := harness.fires("mesh/mesh-config", [_config(text)], fixture.on)
	fixture.each(found, "path") == {"data.mesh"}
	{trim_prefix(violation.message, "TRAFFIC_DIRECTOR does not support ") | some violation in found} == {
		"enableTracing",
		"extensionProviders[1].stackdriver.debug",
		"defaultConfig.proxyMetadata.HTTP_PROXY",
	}
}

test_not_yaml if harness.fires("mesh/mesh-config", [_config("a: [")], fixture.on)

test_variable_is_unverified if harness.fires("mesh/mesh-config", [_config("${MESH}")], fixture.on)[0].severity == "info"

test_pod_annotation if {
	documents := [fixture.annotated({"proxy.istio.io/config": "statusPort: 1"})]
	[found] := harness.fires("mesh/mesh-config", documents, fixture.on)
	found.path == `spec.template.metadata.annotations["proxy.istio.io/config"]`
}

test_disputed_empty_or_absent[i] if {
	some i, text in ["accessLogFile: /dev/stdout", "# nothing yet", null]
	harness.quiet("mesh/mesh-config", [_config(text)], fixture.on)
}

test_other_config_map if {
	harness.quiet("mesh/mesh-config", [fixture.system_config("istio", {"mesh": "ca: {}"})], fixture.on)
}
