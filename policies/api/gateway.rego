# METADATA
# description: |
#   What a user's rule may know of the gateway pack's facts. It is promised in docs/reference/policy-interface.md.
package statute.api.gateway

import data.statute.core.reference
import data.statute.gateway.model.attached_routes
import data.statute.gateway.model.attachment
import data.statute.gateway.model.holders
import data.statute.lib.kube

_gateway := "gateway.networking.k8s.io/Gateway"

# METADATA
# description: The set of listeners that a route reaches.
attachments(route) := {_attachment(route, entry, reached.listener, reached.hostnames) |
	# regal ignore:with-outside-test-context
	entries := attachment.entries with input as route
	some entry in entries
	some reached in entry.reached
}

# METADATA
# description: The set of routes that a Gateway and its ListenerSets count as attached.
routes(gateway) := {data.objects[ref.kind][ref.namespace][ref.name] |
	some parent in _with_sets(kube.id(_gateway, gateway.metadata.namespace, gateway.metadata.name))
	some listener in data.facts["gateway.parents"][parent][0].listeners
	some id in attached_routes.ids(listener.key)
	ref := reference.from_id(id)
}

# METADATA
# description: The Envoy Gateway policy of a kind, such as SecurityPolicy, that governs a whole attachment.
policy(kind, attached) := holder.object if {
	holder := holders.of(_policy_kind(kind), reference.id(attached.route), "")
} else := holder.object if {
	parent := {"id": reference.id(attached.parent), "gateway": reference.id(attached.gateway)}
	holder := holders.above(_policy_kind(kind), parent, attached.listener.name)
}

_attachment(route, entry, listener, hostnames) := {
	"route": {
		"kind": kube.kind_of(route),
		"namespace": route.metadata.namespace,
		"name": object.get(route.metadata, "name", ""),
	},
	"gateway": reference.from_id(entry.parent.gateway),
	"parent": reference.from_id(entry.parent.id),
	"listener": object.filter(listener, ["name", "port", "protocol"]),
	"hostnames": {object.get({"": "*"}, hostname, hostname) | some hostname in hostnames},
	"path": ["spec", "parentRefs", entry.index],
}

_with_sets(id) := {id} | {member.id | some member in data.facts["gateway.sets"][id]}

_policy_kind(kind) := concat("/", ["gateway.envoyproxy.io", trim_prefix(kind, "gateway.envoyproxy.io/")])
