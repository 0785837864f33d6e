package statute.gateway.settings.policy_settings_test

import data.statute.gateway.model.fixtures_test as make
import data.statute.gateway.settings.policy_settings

# regal ignore:boolean-assignment
_refused(kind, field, written) := policy_settings.invalid(make.of_envoy(kind, "a", spec)) != set() if {
	spec := json.unmarshal(concat("", [
		concat("", [sprintf(`{"%s": `, [step]) | some step in split(field, ".")]),
		json.marshal(written),
		concat("", ["}" | some _ in split(field, ".")]),
	]))
}

_backend := "BackendTrafficPolicy"

_client := "ClientTrafficPolicy"

_per(unit) := {"limit": {"requests": 1, "unit": unit}}

_by_header(header) := object.union(_per("Second"), {"clientSelectors": [{"headers": [header]}]})

test_good_and_bad_values[field] if {
	some [kind, field, good, bad] in [
		[_backend, "timeout.tcp.connectTimeout", "1m30s", "90"],
		[_backend, "connection.bufferLimit", "100Mi", "100m"],
		[_backend, "requestBuffer.limit", 1024, "5Gi"],
		[_backend, "circuitBreaker.maxConnections", 0, -1],
		[_backend, "loadBalancer.consistentHash.tableSize", 65537, 65535],
		[_backend, "retry.perRetry.backOff", {"baseInterval": "1s"}, {"baseInterval": "2s", "maxInterval": "1s"}],
		[_backend, "bandwidthLimit.request.limit", {"value": "60Ki", "unit": "Minute"}, {"value": "1Ki", "unit": "Minute"}],
		[_backend, "rateLimit.local.rules", [_per("Second")], [_per("Second"), _per("Hour")]],
		[_backend, "rateLimit.global.rules", [_by_header({"type": "Distinct"})], [_by_header(_bad_expression)]],
		[_client, "headers.maxRequestHeaderLimit", "96Ki", 96],
		[_client, "headers.earlyRequestHeaders.set", [{"name": "a", "value": "b"}], [{"name": ":a", "value": "b"}]],
		[_client, "tls.ciphers", ["AES128-SHA"], ["RC4-MD5"]],
		["SecurityPolicy", "oidc.redirectURL", "https://a.example/done", "https://a.example/"],
		["SecurityPolicy", "oidc.provider.tokenEndpoint", "https://1a.example/token", "https://10.0.0.1:8443/token"],
		["SecurityPolicy", "extAuth.http.backendSettings.tcpKeepalive.idleTime", "${IDLE}", "soon"],
	]
	[_refused(kind, field, good), _refused(kind, field, bad)] == [false, true]
}

_bad_expression := {"type": "RegularExpression", "value": "*"}
