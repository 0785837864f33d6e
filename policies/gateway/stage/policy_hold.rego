# METADATA
# description: Tells wider policies what this one takes from them or merges with them.
package statute.gateway.stage.policy_hold

import data.statute.gateway.model.holders
import data.statute.gateway.model.policy
import data.statute.gateway.model.policy_needs
import data.statute.gateway.model.reference

_name := concat("/", [data.subject.namespace, data.subject.name])

facts contains {"index": "gateway.policy_narrower", "key": key, "value": [_name, ""]} if {
	some target in policy.held
	some id in _narrowed(target)
	key := holders.key(data.subject.kind, id, "")
}

# A route is claimed even by a policy that is refused.
facts contains {"index": "gateway.policy_narrower", "key": key, "value": [_name, target.named.id]} if {
	some target in policy.targets
	policy.is_route(target)
	some key in _keys_above(target.parents)
}

facts contains {"index": "gateway.policy_merged", "key": key, "value": merge.route} if {
	some merge in policy.merges
	merge.broken == set()
	key := holders.key(data.subject.kind, merge.upper.target, merge.upper.section)
}

facts contains {"index": "gateway.policy_tls_uses", "key": id, "value": ancestor} if {
	ids := policy_needs.tls_policies(input)
	count(ids) > 0
	ancestor := object.union(policy.held[0].parents[0].controller, {"ancestorRef": reference.in_full(reference.to(input))})
	some id in ids
}

# A held section narrows its object, and a held ListenerSet or listener of one narrows the Gateway.
_narrowed(target) := array.concat(
	[target.named.id | target.section != ""],
	[target.parents[0].gateway | target.named.kind == "gateway.networking.k8s.io/ListenerSet"],
)

# The section * stands for every listener.
_keys_above(parents) := {holders.key(data.subject.kind, id, section) |
	some parent in parents
	listener := {true: "*", false: parent.section}[parent.section == ""]
	some [id, section] in [[parent.id, listener], [parent.id, ""], [parent.gateway, ""]]
}
