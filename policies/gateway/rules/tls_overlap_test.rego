package statute.gateway.rules["tls-overlap_test"]

import data.harness
import data.statute.gateway.model.fixtures_test as make
import data.statute.gateway.model.keys_test as keys

_rule := "gateway/tls-overlap"

_on(hostname, secret) := make.changed(make.secure, {
	"name": secret,
	"hostname": hostname,
	"tls": {"certificateRefs": [{"name": secret}]},
})

_pair(class, first, second) := [
	class,
	make.with_metadata(make.gateway([first, second]), {"annotations": {"cert-manager.io/issuer": "acme"}}),
]

test_hostnames if {
	found := harness.fires(_rule, _pair(make.envoy, _on("*.example.com", "a"), _on("shop.example.com", "b")), {})
	{[each.severity, each.path] | some each in found} == {
		["info", "spec.listeners[0].hostname"],
		["info", "spec.listeners[1].hostname"],
	}
}

test_certificates if {
	wildcard := make.renamed(make.secret(keys.wildcard_certificate, keys.ec_key), "wide")
	documents := _pair(make.envoy, _on("a.example.org", "cert"), _on("b.example.org", "wide"))
	harness.fires(_rule, array.concat(documents, [make.cert, wildcard]), {})[0].path == "spec.listeners[0].tls"
}

test_envoy_gateway_covers_one_label if {
	[wide, deep] := [_on("*.example.com", "a"), _on("a.b.example.com", "b")]
	harness.quiet(_rule, _pair(make.envoy, wide, deep), {})
	harness.fires(_rule, _pair(make.standard, wide, deep), {})
}

test_no_hostname if {
	harness.fires(_rule, array.concat(_pair(make.envoy, make.secure, _on("example.com", "b")), [make.cert]), {})
}
