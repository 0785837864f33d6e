package statute.gateway.stage.listeners_test

import data.statute.gateway.model.fixtures_test as make

_valid := {"Accepted=True/Accepted", "Programmed=True/Programmed", "ResolvedRefs=True/ResolvedRefs"}

_no_conflicts := {"Conflicted=False/NoConflicts"}

_first(class, listeners, more) := make.listener_conditions(array.concat([class, make.gateway(listeners)], more))[0]

_gateway(documents) := make.briefly(make.status("Gateway", "edge", documents))

test_valid if {
	_first(make.envoy, [make.plain], []) == _valid
	_first(make.standard, [make.plain], []) == _valid | _no_conflicts
}

test_invalid if {
	listener := make.changed(make.tcp, {"hostname": "example.com"})
	both := {"Programmed=False/Invalid", "ResolvedRefs=True/ResolvedRefs"}
	_first(make.envoy, [listener], []) == both
	_first(make.standard, [listener], []) == (both | _no_conflicts) | {"Accepted=False/Invalid"}
}

test_missing_certificate_leaves_it_accepted if {
	_first(make.envoy, [make.secure], []) == {
		"Accepted=True/Accepted",
		"Programmed=False/Invalid",
		"ResolvedRefs=False/InvalidCertificateRef",
	}
}

test_one_good_certificate_of_two if {
	listener := make.changed(make.secure, {"tls": {"certificateRefs": [{"name": "cert"}, {"name": "gone"}]}})
	_first(make.envoy, [listener], [make.cert]) - _valid == {"ResolvedRefs=False/PartiallyInvalidCertificateRef"}
	"Programmed=False/Invalid" in _first(make.standard, [listener], [make.cert])
}

test_conflict if {
	listeners := [make.plain, make.changed(make.tcp, {"port": 80})]
	_first(make.envoy, listeners, []) - _valid == {"Conflicted=True/ProtocolConflict", "Programmed=False/Invalid"}
	_first(make.standard, listeners, []) - _valid == {
		"Accepted=False/ProtocolConflict",
		"Conflicted=True/ProtocolConflict",
		"Programmed=False/ProtocolConflict",
	}
}

test_port_entry_replaces_the_default_validation if {
	gateway := make.validating({"caCertificateRefs": make.ca_refs})
	"Accepted=False/NoValidCACertificate" in make.listener_conditions([make.envoy, gateway, make.cert])[0]

	exempt := make.with_spec(gateway, {"tls": {"frontend": {"perPort": [{"port": 443, "tls": {}}]}}})
	make.listener_conditions([make.envoy, exempt, make.cert]) == [_valid]
	"ResolvedRefs=False/InvalidParameters" in _gateway([make.envoy, exempt, make.cert])
}

test_gateway_follows_its_listeners if {
	_gateway([make.envoy, make.edge]) == {"Accepted=True/Accepted", "Programmed=Unknown/Pending"}

	odd := {"name": "odd", "protocol": "SMTP", "port": 25}
	"Accepted=True/ListenersNotValid" in _gateway([make.envoy, make.gateway([make.plain, odd])])
	_gateway([make.envoy, make.gateway([odd])]) == {"Accepted=False/ListenersNotValid", "Programmed=False/Invalid"}
}

test_rejected_gateway_is_absent_to_routes if {
	gateway := make.with_spec(make.edge, {"addresses": [{"type": "NamedAddress", "value": "a"}]})
	documents := [make.envoy, gateway, make.site]
	make.status("Gateway", "edge", documents).listeners == []
	make.status("HTTPRoute", "site", documents).parents == []
}

test_only_accepted_sets_count if {
	sets := [make.listener_set("good", [make.tcp]), make.listener_set("loser", [make.plain])]
	documents := array.concat([make.envoy, make.open_edge], sets)
	make.status("Gateway", "edge", documents).attachedListenerSets == 1
	make.briefly(make.status("ListenerSet", "loser", documents)) == {
		"Accepted=False/ListenersNotValid",
		"Programmed=False/ListenersNotValid",
	}
}

test_passthrough_serves_only_tls_routes if {
	listener := {"name": "tls", "protocol": "TLS", "port": 443, "tls": {"mode": "Passthrough"}}
	found := make.status("Gateway", "edge", [make.standard, make.gateway([listener])])
	found.listeners[0].supportedKinds == [{"group": make.api, "kind": "TLSRoute"}]
}

test_istio_takes_any_type_of_secret_and_one_good_certificate if {
	listener := make.changed(make.secure, {"tls": {"certificateRefs": [{"name": "cert"}, {"name": "gone"}]}})
	_first(make.istio, [listener], [make.changed(make.cert, {"type": "Opaque"})]) == _valid | _no_conflicts
}

test_istio_opens_a_port_for_listener_sets if {
	placeholder := make.with_spec(make.open_edge, {"listeners": [object.remove(make.secure, ["tls"])]})
	make.fired([make.istio, placeholder], {}) == []
	make.fired([make.standard, placeholder], {}) == ["listener-invalid"]
}

test_waypoint_has_one_kind_of_listener if {
	class := make.with_spec(make.istio, {"controllerName": "istio.io/mesh-controller"})
	make.fired([class, make.gateway([{"name": "mesh", "protocol": "HBONE", "port": 15008}])], {}) == []
	"Accepted=False/UnsupportedProtocol" in _first(class, [make.plain], [])
}

test_merged_gateways_conflict_as_one if {
	ref := {"group": "gateway.envoyproxy.io", "kind": "EnvoyProxy", "namespace": "shop", "name": "one"}
	class := make.with_spec(make.envoy, {"parametersRef": ref})
	older := make.renamed(make.edge, "a")
	conflicted := [lost |
		some merge in [true, false]
		settings := make.of_envoy("EnvoyProxy", "one", {"mergeGateways": merge})
		lost := "Conflicted=True/HostnameConflict" in _first(class, [make.plain], [older, settings])
	]
	conflicted == [true, false]
}
