package statute.gateway.stage.route_test

import data.statute.gateway.model.fixtures_test as make

_healthy := {"Accepted=True/Accepted", "ResolvedRefs=True/ResolvedRefs"}

_faults(class, route, more) := make.route_conditions(array.concat([class, make.edge, route, make.web], more)) - _healthy

_attached(class, route) := make.status("Gateway", "edge", [class, make.edge, route]).listeners[0].attachedRoutes

_dropped := {"matches": [{"path": {"type": "RegularExpression", "value": "("}}]}

test_parent_is_as_written if {
	[parent] := make.status("HTTPRoute", "site", make.healthy(make.envoy, [])).parents
	[parent.parentRef, parent.controllerName] == [{"name": "edge"}, make.envoy_controller]
	make.briefly(parent) == _healthy
}

test_no_class_no_controller_name if {
	object.keys(make.status("HTTPRoute", "site", [make.edge, make.site]).parents[0]) == {"parentRef", "conditions"}
}

test_first_fault_or_all if {
	route := make.route({"rules": [{"backendRefs": [{"name": "web", "port": 81}, {"name": "gone", "port": 80}]}]})
	_faults(make.standard, route, []) == {"ResolvedRefs=False/BackendNotFound"}
	_faults(make.envoy, route, []) == {"ResolvedRefs=False/BackendNotFound,PortNotFound"}
}

test_references_are_checked_though_it_does_not_attach if {
	route := make.with_spec(make.sending({"namespace": "vault"}), {"parentRefs": [{"name": "edge", "port": 81}]})
	_faults(make.standard, route, []) == {"Accepted=False/NoMatchingParent", "ResolvedRefs=False/RefNotPermitted"}
}

test_parents_of_both_profiles if {
	other := make.with_spec(make.renamed(make.edge, "other"), {"gatewayClassName": "other"})
	route := make.with_spec(make.sending({"port": 81}), {"parentRefs": [{"name": "edge"}, {"name": "other"}]})
	documents := [make.envoy, make.renamed(make.standard, "other"), make.edge, other, route, make.web]

	[parent.conditions[1].reason | some parent in make.status("HTTPRoute", "site", documents).parents] == [
		"PortNotFound",
		"BackendNotFound",
	]
	make.fired(documents, {}) == ["backend-port"]
}

test_mesh_parent_needs_istio if {
	parent := {"group": "", "kind": "Service", "name": "web"}
	route := make.with_spec(make.sending({"name": "gone"}), {"parentRefs": [parent]})
	make.route_conditions([make.istio, route, make.web]) - _healthy == {"ResolvedRefs=False/BackendNotFound"}
	make.fired([make.istio, route, make.web], {}) == ["backend-not-found"]
	make.status("HTTPRoute", "site", [route, make.web]).parents == []
}

test_istio_resolves_a_port_that_is_not_there if {
	_faults(make.istio, make.sending({"port": 81}), []) == set()
	make.fired([make.istio, make.edge, make.sending({"port": 81}), make.web], {}) == ["backend-port"]
}

test_backend_of_an_auth_filter if {
	filter := {"type": "ExternalAuth", "externalAuth": {"protocol": "HTTP", "backendRef": {"name": "gone", "port": 80}}}
	_faults(make.standard, make.filtering([filter]), []) == {"ResolvedRefs=False/BackendNotFound"}
}

test_no_endpoints if {
	_faults(make.envoy, make.site, [make.slice([])]) == {"BackendsAvailable=False/EndpointsNotFound"}
	_faults(make.standard, make.site, [make.slice([])]) == set()
}

test_readiness_plays_no_part if _faults(make.envoy, make.site, [make.slice([make.endpoint({"ready": false})])]) == set()

test_tls_policy_without_its_ca if {
	_faults(make.envoy, make.site, [make.tls_policy("tls", {})]) == {"ResolvedRefs=False/InvalidBackendTLS"}
	_faults(make.standard, make.site, [make.tls_policy("tls", {})]) == set()
}

test_some_rules_dropped_or_all if {
	_faults(make.standard, make.route({"rules": [_dropped, {}]}), []) == {"PartiallyInvalid=True/UnsupportedValue"}
	_faults(make.standard, make.route({"rules": [_dropped]}), []) == {"Accepted=False/UnsupportedValue"}
}

test_only_envoy_gateway_counts_a_route_without_rules if {
	[_attached(class, make.route({"rules": [_dropped]})) | some class in [make.standard, make.envoy]] == [0, 1]
}

test_only_envoy_gateway_counts_each_parent_ref if {
	route := make.route({"parentRefs": [{"name": "edge", "sectionName": "http"}, {"name": "edge", "port": 80}]})
	[_attached(class, route) | some class in [make.standard, make.envoy]] == [1, 2]
}

test_only_envoy_gateway_marks_overlap if {
	twin := make.renamed(make.site, "twin")
	_faults(make.envoy, make.site, [twin]) == {"RouteRulesOverlap=True/RouteRulesOverlap"}
	_faults(make.standard, make.site, [twin]) == set()
}

test_envoy_gateway_leaves_a_hostname_to_its_listener if {
	gateway := make.gateway([make.plain, make.changed(make.plain, {"name": "exact", "hostname": "example.com"})])
	route := make.with_spec(make.attaching({"sectionName": "http"}), {"hostnames": ["example.com"]})
	"Accepted=False/NoMatchingListenerHostname" in make.route_conditions([make.envoy, gateway, route])
	"Accepted=True/Accepted" in make.route_conditions([make.standard, gateway, route])
}
