# METADATA
# description: A hostname that is named twice or more. Unlike the count, this stays the same as routes come and go.
package statute.gateway.stage.shared_hostname

facts := [{"index": "gateway.shared_hostnames", "key": input.key, "value": true}]
