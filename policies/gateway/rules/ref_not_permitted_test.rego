package statute.gateway.rules["ref-not-permitted_test"]

import data.harness
import data.statute.gateway.model.fixtures_test as make

_rule := "gateway/ref-not-permitted"

_across := [make.envoy, make.edge, make.sending({"namespace": "vault"})]

_with(grant) := array.concat(_across, [make.moved(make.web, "vault"), grant])

test_grant_for_something_else if {
	every grant in [
		make.grant("GRPCRoute", {"kind": "Service"}),
		make.grant("HTTPRoute", {"kind": "Secret"}),
		make.grant("HTTPRoute", {"kind": "Service", "name": "other"}),
		make.moved(make.grant("HTTPRoute", {"kind": "Service"}), "shop"),
	] {
		harness.fires(_rule, _with(grant), {})[0].severity == "error"
	}
}

test_path if harness.fires(_rule, _across, {})[0].path == "spec.rules[0].backendRefs[0].namespace"

test_unseen_namespace if {
	harness.fires(_rule, _across, {})[0].severity == "warning"
	make.fired(_across, make.complete) == ["ref-not-permitted"]
}

test_grant_to_the_gateway_does_not_carry_over if {
	listener := make.changed(make.secure, {"tls": {"certificateRefs": [{"name": "cert", "namespace": "vault"}]}})
	rest := [make.envoy, make.moved(make.cert, "vault"), make.grant("Gateway", {"kind": "Secret"})]
	harness.quiet(_rule, array.concat(rest, [make.gateway([listener])]), {})
	harness.fires(_rule, array.concat(rest, [make.open_edge, make.listener_set("team", [listener])]), {})
}

test_granted_by_name if harness.quiet(_rule, _with(make.grant("HTTPRoute", {"kind": "Service", "name": "web"})), {})

test_grant_without_a_name if harness.quiet(_rule, _with(make.grant("HTTPRoute", {"kind": "Service"})), {})

# A dump may leave out a kind, and then the controller knows better, unless it spoke of an older spec.
test_reference_that_the_controller_has_resolved if {
	across := make.sending({"namespace": "vault"})
	status := {"parents": [{"conditions": [{"type": "ResolvedRefs", "status": "True", "observedGeneration": 1}]}]}
	others := [make.envoy, make.edge, make.moved(make.web, "vault")]
	severities := [harness.fires(_rule, array.concat(others, [route]), options)[0].severity |
		some [generation, options] in [[1, {}], [2, {}], [1, make.complete]]
		route := object.union(across, {"metadata": {"generation": generation}, "status": status})
	]
	severities == ["warning", "error", "error"]
}

test_a_namespace_that_the_user_gave_is_not_assumed if {
	documents := [json.remove(document, ["metadata/namespace"]) | some document in _across]
	with_backend := array.concat(documents, [make.moved(make.web, "vault")])
	harness.fires(_rule, with_backend, {})[0].severity == "warning"
	harness.fires(_rule, with_backend, {"namespace": "default"})[0].severity == "error"
}
