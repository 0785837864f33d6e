package statute.gateway.rules["certificate-not-found_test"]

import data.harness
import data.statute.gateway.model.fixtures_test as make

_rule := "gateway/certificate-not-found"

_secure := make.gateway([make.secure])

_issuer := {"annotations": {"cert-manager.io/cluster-issuer": "acme"}}

_certificate := make.thing("cert-manager.io/v1", "Certificate", "site", {"spec": {"secretName": "cert"}})

test_missing_secret if {
	[found] := harness.fires(_rule, [make.envoy, _secure], {})
	[found.severity, found.path] == ["warning", "spec.listeners[0].tls.certificateRefs[0].name"]
	harness.fires(_rule, [make.envoy, _secure], make.complete)[0].severity == "error"
}

test_missing_ca if {
	[found] := harness.fires(_rule, [make.envoy, make.validating({"caCertificateRefs": make.ca_refs}), make.cert], {})
	found.path == "spec.tls.frontend.default.validation.caCertificateRefs[0].name"
}

test_something_will_create_it if {
	every maker in [
		_certificate,
		make.thing("external-secrets.io/v1", "ExternalSecret", "cert", {}),
		make.thing("external-secrets.io/v1", "ExternalSecret", "site", {"spec": {"target": {"name": "cert"}}}),
		make.thing("bitnami.com/v1alpha1", "SealedSecret", "cert", {}),
	] {
		harness.quiet(_rule, [make.envoy, _secure, maker], make.complete)
	}
}

_named := make.changed(make.secure, {"hostname": "example.com"})

test_issuer_annotation if {
	harness.quiet(_rule, [make.envoy, make.with_metadata(make.gateway([_named]), _issuer)], make.complete)
}

test_issuer_skips_a_listener_without_a_hostname if {
	contains(harness.fires(_rule, [make.envoy, make.with_metadata(_secure, _issuer)], {})[0].fix, "hostname")
}

test_issuer_of_the_gateway_serves_its_sets if {
	documents := [make.envoy, make.with_metadata(make.open_edge, _issuer), make.listener_set("team", [_named])]
	harness.quiet(_rule, documents, make.complete)
}

test_applied_certificate_made_no_secret if {
	harness.fires(_rule, [make.envoy, _secure, make.observed(_certificate, {})], make.complete)
}

test_present if harness.quiet(_rule, [make.envoy, _secure, make.cert], make.complete)

test_no_tls if harness.quiet(_rule, [make.envoy, make.edge], make.complete)
