# METADATA
# description: What Envoy Gateway refuses in a policy only for some targets, and what a refusal does to traffic.
package statute.gateway.settings.policy_context

import data.statute.core.reference
import data.statute.gateway.model.holders
import data.statute.gateway.settings.fields

# METADATA
# description: The faults of a policy on a target.
invalid(obj, target) := union({
	_ignored_for(obj, target),
	{fault | some parent in target.parents; fault := _geolocation(obj, parent)},
	{_fault(["spec", "dynamicModule", i, "name"], "a module that the EnvoyProxy lists under dynamicModules") |
		some i, module in obj.spec.dynamicModule
		some parent in target.parents
		_knows_proxy(parent)
		not module.name in {known.name | some known in _proxy(parent).dynamicModules}
	},
})

# METADATA
# description: |
#   What becomes of the target's traffic when a policy has a fault: "refused", "unprotected" or "skipped".
effect(obj, target, fault) := "unprotected" if {
	obj.kind == "SecurityPolicy"
	_is_tcp(target)
} else := "unprotected" if {
	_ignored_for(obj, target) != set()
} else := "unprotected" if {
	fault.path[1] == "extAuth"
	obj.spec.extAuth.failOpen == true
} else := "skipped" if {
	obj.spec[fault.path[1]][fault.path[2]].failOpen == true
} else := "skipped" if {
	reference.short_kind(target.named.kind) in {"TCPRoute", "TLSRoute", "UDPRoute"}
} else := "refused"

_is_tcp(target) if target.named.kind == "gateway.networking.k8s.io/TCPRoute"

_fault(path, needs) := {"rule": "settings-invalid", "what": "bad-value", "path": path, "needs": needs, "curable": true}

# For these the controller leaves the route as it would be without the policy.
_ignored_for(obj, target) := set() if {
	obj.kind != "SecurityPolicy"
} else := {_fault(field.path, "an HTTPRoute or GRPCRoute; a TCPRoute takes only authorization by clientCIDRs") |
	some field in fields.in_table(obj, _http_only)
} if {
	_is_tcp(target)
} else := {_fault(path, needs) | some [path, needs] in _contradictions(obj.spec)} if {
	target.named.kind in data.statute.gateway.route_kinds
} else := set()

_http_only[pattern] := true if {
	some pattern in {
		"apiKeyAuth", "basicAuth", "cors", "csrf", "extAuth", "jwt", "oidc",
		"authorization.rules.*.cel",
		"authorization.rules.*.principal.clientIPGeoLocations",
		"authorization.rules.*.principal.headers",
		"authorization.rules.*.principal.jwt",
	}
}

_contradictions(spec) := ({[["spec", "apiKeyAuth", "extractFrom", i], "only one of headers, params and cookies"] |
	some i, source in spec.apiKeyAuth.extractFrom
	count([field | some field in ["headers", "params", "cookies"]; source[field][0]]) > 1
} | {[["spec", "oidc", "passThroughAuthHeader"], "a provider under jwt that reads a header"] |
	spec.oidc.passThroughAuthHeader == true
	_jwt_headers(spec) == set()
}) | {[["spec", "oidc", "forwardIDToken", "header"], "a header that no provider under jwt reads"] |
	spec.oidc.passThroughAuthHeader == true
	lower(spec.oidc.forwardIDToken.header) in _jwt_headers(spec)
}

_jwt_headers(spec) := {lower(header.name) |
	some provider in spec.jwt.providers
	some header in object.get(provider, "extractFrom", {"headers": [{"name": "Authorization"}]}).headers
}

_proxy(parent) := reference.resolve(parent.envoy_proxy[0]).spec

# Without the class, its EnvoyProxy is not known either.
_knows_proxy(parent) if _proxy(parent)

_knows_proxy(parent) if parent.controller.controllerName

_geolocation(obj, parent) := _fault(path, _geolocation_needs(obj, parent)) if {
	path := [["spec", "authorization", "rules", i, "principal", "clientIPGeoLocations"] |
		some i, rule in obj.spec.authorization.rules
		rule.principal.clientIPGeoLocations[0]
	][0]
}

_geolocation_needs(obj, parent) := "a ClientTrafficPolicy with clientIPDetection, but no trustedCIDRs" if {
	some listener in _http_listeners(parent)
	not _detects_client(parent, listener)
} else := sprintf("an EnvoyProxy with geoIP.provider.maxMind.%s", [min(lacking)]) if {
	_knows_proxy(parent)

	# regal ignore:use-object-keys
	sources := {source | some source, _ in _proxy(parent).geoIP.provider.maxMind}
	lacking := {min(_databases[field]) |
		some rule in obj.spec.authorization.rules
		some location in rule.principal.clientIPGeoLocations
		some field, _ in location
		_databases[field] & sources == set()
	}
}

_http_listeners(parent) := parent.admitting if {
	parent.admitting != []
} else := [listener.name |
	some listener in data.facts["gateway.parents"][parent.id][0].listeners
	parent.section in {"", listener.name}
	listener.protocol in {"HTTP", "HTTPS"}
]

_detects_client(parent, listener) if {
	detection := holders.above("gateway.envoyproxy.io/ClientTrafficPolicy", parent, listener).object.spec.clientIPDetection
	not detection.xForwardedFor.trustedCIDRs[0]
}

# For each field of a location, the databases of which it needs one.
_databases := {
	"anonymous": {"anonymousIpDbSource"},
	"asn": {"asnDbSource"},
	"city": {"cityDbSource"},
	"country": {"cityDbSource", "countryDbSource"},
	"isp": {"ispDbSource"},
	"region": {"cityDbSource"},
}
