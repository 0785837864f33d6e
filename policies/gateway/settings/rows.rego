# METADATA
# description: Rows that several tables have.
package statute.gateway.settings.rows

duration := {"check": "duration", "needs": "a duration such as 30s or 1h15m"}

size := {"check": "quantity", "least": 0, "most": 4294967295, "needs": "a whole number of bytes below 4Gi, such as 1Mi"}

string_match := {"check": "string-match", "needs": "an RE2 regular expression, and no invert with the type Distinct"}

re2 := {"check": "re2", "needs": "an RE2 regular expression"}

cidr := {"check": "cidr", "needs": "a CIDR such as 10.0.0.0/8"}

# METADATA
# description: The row for a map whose `type` says which of its fields it needs.
one_of(by_type) := {"check": "union", "field_by_type": by_type, "needs": "the field that its type names"}

# METADATA
# description: The settings of a connection to a backend, which a BackendTrafficPolicy and any `backendSettings` have.
cluster := object.union_n([
	{pattern: duration | some pattern in _durations},
	{concat(".", ["circuitBreaker", field]): _limit | some field in _breakers},
	{
		"connection.bufferLimit": size,
		"loadBalancer.consistentHash.tableSize": {
			"check": "prime", "most": 5000011, "largest_divisor": 2236,
			"needs": "a prime number up to 5000011",
		},
		"retry.perRetry.backOff": {"check": "back-off", "needs": "a maxInterval that is no less than the baseInterval"},
		"retry.perRetry.backOff.baseInterval": _interval,
		"retry.perRetry.backOff.maxInterval": _interval,
	},
])

_durations := {
	"loadBalancer.backendUtilization.blackoutPeriod",
	"loadBalancer.backendUtilization.weightExpirationPeriod",
	"loadBalancer.backendUtilization.weightUpdatePeriod",
	"retry.perRetry.timeout",
	"tcpKeepalive.idleTime", "tcpKeepalive.interval",
	"timeout.http.connectionIdleTimeout", "timeout.http.maxConnectionDuration", "timeout.http.maxStreamDuration",
	"timeout.http.requestTimeout", "timeout.http.streamIdleTimeout",
	"timeout.tcp.connectTimeout",
}

_breakers := {
	"maxConnections", "maxParallelRequests", "maxParallelRetries", "maxPendingRequests", "maxRequestsPerConnection",
	"perEndpoint.maxConnections",
}

_limit := {"check": "quantity", "least": 0, "most": 4294967295, "needs": "a whole number from 0 to 4294967295"}

_interval := {"check": "duration", "least": 1, "needs": "a duration above zero"}
