package statute.gateway.rules["policy-invalid_test"]

import data.harness
import data.statute.gateway.model.fixtures_test as make

_rule := "gateway/policy-invalid"

_securing(spec) := make.policy("SecurityPolicy", "guard", make.on_site, spec)

_users := _securing({"basicAuth": {"users": {"name": "cert"}}})

test_missing_secret if {
	[found] := harness.fires(_rule, make.healthy(make.envoy, [_users]), {})
	[found.severity, found.path] == ["warning", "spec.basicAuth.users.name"]
	harness.fires(_rule, make.healthy(make.envoy, [_users]), make.complete)[0].severity == "error"
}

test_backend_port if {
	policy := _securing({"extAuth": {"http": {"backendRefs": [{"name": "web", "port": 9000}]}}})
	[found] := harness.fires(_rule, make.healthy(make.envoy, [policy]), {})
	[found.severity, found.path] == ["error", "spec.extAuth.http.backendRefs[0].port"]
}

test_missing_ca_is_reported_on_the_policy_alone if {
	make.fired(make.healthy(make.envoy, [make.tls_policy("tls", {})]), make.complete) == ["policy-invalid"]
}

test_one_of_two_listeners_on_a_plain_port if {
	gateway := make.gateway([make.plain, make.changed(make.plain, {"name": "more", "hostname": "example.com"})])
	policy := make.policy("ClientTrafficPolicy", "a", make.changed(make.on_edge, {"sectionName": "http"}), {})
	harness.fires(_rule, [make.envoy, gateway, policy], {})
}

test_present if {
	users := make.thing("v1", "Secret", "cert", {"stringData": {".htpasswd": "ann:{SHA}W6ph5Mm5Pz8GgiULbPgzG37mj9g=\r\n"}})
	harness.quiet(_rule, make.healthy(make.envoy, [_users, users]), make.complete)
}

test_no_references if harness.quiet(_rule, make.healthy(make.envoy, [_securing({})]), make.complete)

_refused(target, spec, more) := found if {
	policy := make.policy("SecurityPolicy", "a", target, spec)
	[found] := harness.fires(_rule, make.healthy(make.envoy, array.concat([policy], more)), {})
}

test_content_of_a_secret if {
	users := make.thing("v1", "Secret", "users", {"stringData": {".htpasswd": "ann:$2y$05$abc"}})
	found := _refused(make.on_site, {"basicAuth": {"users": {"name": "users"}}}, [users])
	endswith(found.message, "its routes answer HTTP 500")
	not contains(json.marshal(found), "$2y$")
}

test_two_clients_with_one_api_key if {
	keys := make.thing("v1", "Secret", "keys", {"stringData": {"ann": "hunter2", "bob": "hunter2"}})
	found := _refused(make.on_edge, {"apiKeyAuth": {"credentialRefs": [{"name": "keys"}]}}, [keys])
	found.key == "bob"
	not contains(json.marshal(found), "hunter2")
}

test_says_when_it_fails_open if {
	contains(_refused(make.on_site, {"oidc": {"passThroughAuthHeader": true}}, []).message, "fails open")

	auth := {"failOpen": true, "http": {"backendRefs": [{"name": "web", "port": 81}]}}
	contains(_refused(make.on_site, {"extAuth": auth}, []).message, "fails open")
}

test_one_good_ca_of_two if {
	refs := array.concat(make.ca_refs, [{"group": "", "kind": "ConfigMap", "name": "gone"}])
	policy := make.with_spec(make.tls_policy("tls", {}), {"validation": {"caCertificateRefs": refs}})
	accepted := [is_accepted |
		some class in [make.standard, make.envoy]
		status := make.status(policy.kind, "tls", make.healthy(class, [policy, make.ca]))
		is_accepted := "Accepted=True/Accepted" in make.briefly(status.ancestors[0])
	]
	accepted == [true, false]
}
