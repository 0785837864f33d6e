# METADATA
# description: Counts the routes that name each hostname.
package statute.gateway.stage.hostname

facts := [{"index": "gateway.hostnames", "key": name, "value": true} |
	some name in input.spec.hostnames
	is_string(name)
]
