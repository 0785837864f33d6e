package statute.workload.rules["tls-secret-not-found_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/tls-secret-not-found"

_ingress(tls) := fixtures.ingress("cart", {"number": 80}, {"tls": [object.union({"secretName": "cart-tls"}, tls)]})

_issuer := {"cert-manager.io/cluster-issuer": "house"}

test_missing if harness.fires(_rule, [_ingress({})], fixtures.complete)

test_cert_manager_makes_it if {
	harness.quiet(_rule, [fixtures.annotated(_ingress({"hosts": ["shop.example"]}), _issuer)], fixtures.complete)
}

test_cert_manager_needs_hosts if {
	[found] := harness.fires(_rule, [fixtures.annotated(_ingress({}), _issuer)], {})
	contains(found.fix, "hosts")
}
