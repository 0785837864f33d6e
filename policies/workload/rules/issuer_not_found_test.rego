package statute.workload.rules["issuer-not-found_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/issuer-not-found"

_certificate(ref) := fixtures.namespaced("cert-manager.io/v1", "Certificate", "web", {"spec": {"issuerRef": ref}})

_house := fixtures.global("cert-manager.io/v1", "ClusterIssuer", "house", {})

test_kind_was_left_out if {
	[found] := harness.fires(_rule, [_certificate({"name": "house"}), _house], {})
	found.severity == "error"
}

test_annotation if {
	harness.fires(
		_rule,
		[
			fixtures.annotated(fixtures.ingress("cart", {"number": 80}, {}), {"cert-manager.io/cluster-issuer": "other"}),
			_house,
		],
		{},
	)
}

test_present if {
	harness.quiet(_rule, [_certificate({"name": "house", "kind": "ClusterIssuer"}), _house], fixtures.complete)
}
