# METADATA
# description: What Envoy Gateway refuses in its policies, whatever they target.
package statute.gateway.settings.policy_settings

import data.statute.core.reference
import data.statute.gateway.model.backend
import data.statute.gateway.model.secret
import data.statute.gateway.settings.called_backends
import data.statute.gateway.settings.checks
import data.statute.gateway.settings.material
import data.statute.gateway.settings.rows
import data.statute.lib.group

# METADATA
# description: The faults of a policy; the second step of a path is the top-level field.
invalid(obj) := union({
	checks.failed(obj, _values[obj.kind]),
	material.failed(obj, _material),
	{_backend_fault(use) | some use in backends(obj)},
	called_backends.mixed(backends(obj)),
	_repeated_api_keys(obj),
	{fault | fault := _buffered_upgrade(obj)},
})

# METADATA
# description: The uses of the backends that it calls.
backends(obj) := called_backends.uses(obj, _backends)

_backends := {
	"extAuth.grpc": true,
	"extAuth.http": true,
	"extProc.*": true,
	"jwt.providers.*.remoteJWKS": true,
	"oidc.provider": true,
}

_backend_fault(use) := fault if {
	fault := called_backends.fault(use)
} else := fault if {
	fault := backend.no_endpoints(use)
	fault.reason
}

_material := {
	"apiKeyAuth.credentialRefs.*": {"kind": "Secret"},
	"basicAuth.users": {"kind": "Secret", "keys": [".htpasswd"], "content": "htpasswd"},
	"extAuth.contextExtensions.*.valueRef": {"kind": "ConfigMap"},
	"jwt.providers.*.localJWKS.valueRef": {"kind": "ConfigMap", "keys": ["jwks", "**"]},
	"lua.*.valueRef": {"kind": "ConfigMap", "keys": ["lua", "**"]},
	"oidc.clientIDRef": {"kind": "Secret", "keys": ["client-id"], "content": "text"},
	"oidc.clientSecret": {"kind": "Secret", "keys": ["client-secret"], "content": "text"},
	"responseOverride.*.response.body.valueRef": {"kind": "ConfigMap", "keys": ["response.body", "**"]},
	"tls.clientValidation.caCertificateRefs.*": {"kind": "Secret", "keys": ["ca.crt", "*"], "content": "certificate"},
	"tls.clientValidation.crl.refs.*": {"kind": "Secret", "keys": ["ca.crl", "*"], "content": "crl"},
	"wasm.*.code.image.pullSecretRef": {"kind": "Secret", "keys": [".dockerconfigjson"]},
}

_values := {
	"BackendTrafficPolicy": object.union_n([rows.cluster, _rate_limits, _backend_traffic]),
	"ClientTrafficPolicy": object.union_n([_client_durations, _client_headers, _client_traffic]),
	"EnvoyExtensionPolicy": object.union(rows.cluster, {"extProc.*.messageTimeout": rows.duration}),
	"SecurityPolicy": object.union(rows.cluster, _security),
}

_rate_limits[concat(".", ["rateLimit", scope, "rules.*.clientSelectors.*", field])] := row if {
	some scope in ["global", "local"]
	some field, row in {
		"headers.*": rows.string_match,
		"path": rows.string_match,
		"queryParams.*": rows.string_match,
		"sourceCIDR.value": rows.cidr,
	}
}

_backend_traffic := {
	"bandwidthLimit.request.limit": _bandwidth,
	"bandwidthLimit.response.limit": _bandwidth,
	"rateLimit.local.rules": {
		"check": "local-limits",
		"needs": "at most one rule without clientSelectors, and no rule with a shorter unit than that one",
	},
	"requestBuffer.limit": rows.size,
}

_bandwidth := {"check": "bandwidth", "needs": "at least 1Ki a second"}

_client_durations[pattern] := rows.duration if {
	some pattern in {
		"connection.connectionLimit.closeDelay", "connection.connectionLimit.maxConnectionDuration",
		"connection.connectionLimit.maxStreamDuration",
		"tcpKeepalive.idleTime", "tcpKeepalive.interval",
		"timeout.http.idleTimeout", "timeout.http.requestHeadersReceivedTimeout", "timeout.http.requestReceivedTimeout",
		"timeout.http.streamIdleTimeout",
		"timeout.tcp.connectionInspectionTimeout", "timeout.tcp.idleTimeout", "timeout.tcp.tlsHandshakeTimeout",
	}
}

_client_headers[concat(".", ["headers", phase, field])] := row if {
	some phase in ["earlyRequestHeaders", "lateResponseHeaders"]
	some field, row in {
		"add.*.name": _header_name, "addIfAbsent.*.name": _header_name, "set.*.name": _header_name,
		"add.*.value": _header_value, "addIfAbsent.*.value": _header_value, "set.*.value": _header_value,
		"remove.*": {"check": "matches", "pattern": `.`, "needs": "the name of a header"},
	}
}

_header_name := {"check": "matches", "pattern": `^[^/:]+$`, "needs": "a header name without / or :"}

_header_value := {"check": "matches", "pattern": `^[!-~]+([\t ][!-~]+)*$`, "needs": "visible ASCII, with single spaces"}

_client_traffic := {
	"connection.bufferLimit": rows.size,
	"headers.maxRequestHeaderLimit": {"check": "quantity", "least": 1024, "most": 8388608, "needs": "1Ki to 8192Ki"},
	"tls.ciphers.*": {"check": "one-of", "choices": _ciphers, "needs": "a cipher such as ECDHE-RSA-AES128-GCM-SHA256"},
}

# Each by its OpenSSL name and its IANA name.
_ciphers := {
	"AES128-GCM-SHA256", "TLS_RSA_WITH_AES_128_GCM_SHA256",
	"AES128-SHA", "TLS_RSA_WITH_AES_128_CBC_SHA",
	"AES256-GCM-SHA384", "TLS_RSA_WITH_AES_256_GCM_SHA384",
	"AES256-SHA", "TLS_RSA_WITH_AES_256_CBC_SHA",
	"ECDHE-ECDSA-AES128-GCM-SHA256", "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
	"ECDHE-ECDSA-AES128-SHA", "TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA",
	"ECDHE-ECDSA-AES256-GCM-SHA384", "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",
	"ECDHE-ECDSA-AES256-SHA", "TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA",
	"ECDHE-ECDSA-CHACHA20-POLY1305", "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",
	"ECDHE-RSA-AES128-GCM-SHA256", "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
	"ECDHE-RSA-AES128-SHA", "TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA",
	"ECDHE-RSA-AES256-GCM-SHA384", "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",
	"ECDHE-RSA-AES256-SHA", "TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA",
	"ECDHE-RSA-CHACHA20-POLY1305", "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256",
}

_security := {
	"authorization.rules.*.principal.clientCIDRs.*": rows.cidr,
	"jwt.providers": {"check": "distinct-names", "needs": "a name of its own for each provider"},
	"jwt.providers.*.remoteJWKS.uri": {"check": "matches", "pattern": `^\w+://[^/\s]`, "needs": "a URL"},
	"oidc.csrfTokenTTL": rows.duration,
	"oidc.defaultRefreshTokenTTL": rows.duration,
	"oidc.defaultTokenTTL": rows.duration,
	"oidc.provider.tokenEndpoint": {
		"check": "matches", "pattern": `^\w+://[\d.]*[^\d./:\[]`,
		"needs": "a URL with a domain name, not an IP address",
	},
	"oidc.redirectURL": {
		"check": "matches", "pattern": `^(https?|%REQ\(x-forwarded-proto\)%)://[^/]+/.`,
		"needs": "an http or https URL with a path",
	},
}

# A client that comes twice keeps its first key, but two clients may not have one key.
_repeated_api_keys(obj) := {fault |
	credentials := [{"client": client, "secret": secret.content(found, client), "index": i, "named": named} |
		some i, ref in obj.spec.apiKeyAuth.credentialRefs
		named := reference.target(ref, obj, "/Secret")
		found := reference.resolve(named)
		not secret.unreadable(found)
		some client in secret.keys(found)
	]
	firsts := [same[0] | some same in group.by_key([[each.client, each] | some each in credentials])]
	some sharing in group.by_key([[each.secret, each] | some each in firsts])

	fault := {
		"rule": "settings-invalid",
		"what": "repeated-api-key",
		"path": ["spec", "apiKeyAuth", "credentialRefs", sharing[1].index, "name"],
		"key": sharing[1].client,
		"related": [reference.related(sharing[1].named)],
		"clients": [each.client | some each in sharing],
	}
}

_buffered_upgrade(obj) := {
	"rule": "settings-invalid",
	"what": "bad-value",
	"path": ["spec", "requestBuffer"],
	"needs": "a policy without httpUpgrade",
} if {
	obj.spec.requestBuffer
	obj.spec.httpUpgrade[0]
}
