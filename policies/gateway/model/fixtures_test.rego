package statute.gateway.model.fixtures_test

import data.harness
import data.statute.gateway.model.keys_test as keys

api := "gateway.networking.k8s.io"

envoy_controller := "gateway.envoyproxy.io/gatewayclass-controller"

complete := {"complete": true}

thing(version, kind, name, fields) := object.union(
	{"apiVersion": version, "kind": kind, "metadata": {"name": name, "namespace": "shop"}},
	fields,
)

of_api(kind, name, spec) := thing("gateway.networking.k8s.io/v1", kind, name, {"spec": spec})

of_envoy(kind, name, spec) := thing("gateway.envoyproxy.io/v1alpha1", kind, name, {"spec": spec})

with_metadata(obj, metadata) := object.union(obj, {"metadata": metadata})

with_spec(obj, spec) := object.union(obj, {"spec": spec})

moved(obj, name) := with_metadata(obj, {"namespace": name})

renamed(obj, name) := with_metadata(obj, {"name": name})

created(obj, day) := with_metadata(obj, {"creationTimestamp": sprintf("2026-01-%02dT00:00:00Z", [day])})

# The same class in each profile.
envoy := of_api("GatewayClass", "main", {"controllerName": envoy_controller})

standard := of_api("GatewayClass", "main", {"controllerName": "example.com/controller"})

istio := of_api("GatewayClass", "main", {"controllerName": "istio.io/gateway-controller"})

plain := {"name": "http", "protocol": "HTTP", "port": 80}

secure := {"name": "https", "protocol": "HTTPS", "port": 443, "tls": {"certificateRefs": [{"name": "cert"}]}}

tcp := {"name": "tcp", "protocol": "TCP", "port": 5432}

changed(base, fields) := object.union(base, fields)

admitting(rule) := changed(plain, {"allowedRoutes": {"namespaces": rule}})

gateway(listeners) := of_api("Gateway", "edge", {"gatewayClassName": "main", "listeners": listeners})

edge := gateway([plain])

open_edge := with_spec(edge, {"allowedListeners": {"namespaces": {"from": "Same"}}})

listener_set(name, listeners) := of_api("ListenerSet", name, {"parentRef": {"name": "edge"}, "listeners": listeners})

to_web := {"name": "web", "port": 80}

route_of(kind, spec) := of_api(kind, "site", object.union(
	{"parentRefs": [{"name": "edge"}], "rules": [{"backendRefs": [to_web]}]},
	spec,
))

route(spec) := route_of("HTTPRoute", spec)

site := route({})

attaching(ref) := route({"parentRefs": [object.union({"name": "edge"}, ref)]})

sending(ref) := route({"rules": [{"backendRefs": [object.union(to_web, ref)]}]})

filtering(filters) := route({"rules": [{"filters": filters, "backendRefs": [to_web]}]})

web := thing("v1", "Service", "web", {"spec": {
	"selector": {"app": "web"},
	"ports": [{"name": "http", "port": 80, "targetPort": 8080}],
}})

# A healthy Gateway, route and Service, with more beside them.
healthy(class, more) := array.concat([class, edge, site, web], more)

slice(endpoints) := thing("discovery.k8s.io/v1", "EndpointSlice", "web-1", {
	"metadata": {"labels": {"kubernetes.io/service-name": "web"}},
	"addressType": "IPv4",
	"ports": [{"name": "http", "port": 8080}],
	"endpoints": endpoints,
})

endpoint(conditions) := {"addresses": ["10.0.0.1"], "conditions": conditions, "targetRef": {"name": "web-abc"}}

pod(labels) := thing("v1", "Pod", "web-abc", {
	"metadata": {"labels": labels},
	"spec": {"containers": [{"name": "web", "image": "web"}]},
})

namespace(name, labels) := {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}}

secret(certificate, key) := thing("v1", "Secret", "cert", {
	"type": "kubernetes.io/tls",
	"data": {"tls.crt": base64.encode(certificate), "tls.key": base64.encode(key)},
})

cert := secret(keys.ec_certificate, keys.ec_key)

ca := thing("v1", "ConfigMap", "ca", {"data": {"ca.crt": keys.ec_certificate}})

ca_refs := [{"group": "", "kind": "ConfigMap", "name": "ca"}]

validating(validation) := with_spec(gateway([secure]), {"tls": {"frontend": {"default": {"validation": validation}}}})

# It lets a kind in namespace shop refer to namespace vault.
grant(kind, to) := moved(
	of_api("ReferenceGrant", "open", {
		"from": [{"group": api, "kind": kind, "namespace": "shop"}],
		"to": [object.union({"group": ""}, to)],
	}),
	"vault",
)

target(kind, name) := {"group": api, "kind": kind, "name": name}

on_edge := target("Gateway", "edge")

on_site := target("HTTPRoute", "site")

policy(kind, name, ref, spec) := of_envoy(kind, name, object.union({"targetRefs": [ref]}, spec))

traffic_policy(name, ref) := policy("BackendTrafficPolicy", name, ref, {})

tls_policy(name, ref) := of_api("BackendTLSPolicy", name, {
	"targetRefs": [object.union({"group": "", "kind": "Service", "name": "web"}, ref)],
	"validation": {"hostname": "web.example.com", "caCertificateRefs": ca_refs},
})

observed(obj, status) := object.union(obj, {"metadata": {"uid": "1", "generation": 2}, "status": status})

said(type, status, reason) := {"type": type, "status": status, "reason": reason, "observedGeneration": 2}

accepted := said("Accepted", "True", "Accepted")

reporting(obj, conditions) := observed(obj, {"parents": [{
	"parentRef": {"group": api, "kind": "Gateway", "name": "edge"},
	"controllerName": envoy_controller,
	"conditions": conditions,
}]})

live_edge(programmed, addresses) := observed(edge, {
	"addresses": addresses,
	"conditions": [accepted, programmed],
	"listeners": [{"name": "http", "conditions": [accepted]}],
})

addresses := [{"type": "IPAddress", "value": "203.0.113.1"}]

running_edge := live_edge(said("Programmed", "True", "Programmed"), addresses)

proxy(version, kind, fields) := thing(version, kind, "envoy-edge", object.union(fields, {"metadata": {
	"namespace": "envoy-gateway-system",
	"uid": "2",
	"labels": {
		"gateway.envoyproxy.io/owning-gateway-name": "edge",
		"gateway.envoyproxy.io/owning-gateway-namespace": "shop",
	},
}}))

# The pack's rules that fire, once for each violation, and any failure to evaluate.
fired(documents, options) := sort([trim_prefix(found.rule, "gateway/") |
	some found in harness.report(documents, options).violations
	regex.match(`^(gateway|input)/`, found.rule)
])

status(kind, name, documents) := harness.resource(kind, name, documents, {}).status

briefly(holder) := {sprintf("%s=%s/%s", [found.type, found.status, found.reason]) | some found in holder.conditions}

route_conditions(documents) := briefly(status("HTTPRoute", "site", documents).parents[0])

listener_conditions(documents) := [briefly(listener) | some listener in status("Gateway", "edge", documents).listeners]
