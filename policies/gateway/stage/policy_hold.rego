# METADATA
# description: Tells wider policies what this one takes from them or merges with them.
package statute.gateway.stage.policy_hold

import data.statute.core.reference
import data.statute.gateway.model.holders
import data.statute.gateway.model.policy
import data.statute.gateway.settings.called_backends
import data.statute.gateway.settings.policy_settings

_narrower(route) := {"policy": reference.related(data.subject), "route": route}

facts contains {"index": "gateway.policy_narrower", "key": key, "value": _narrower("")} if {
	some target in policy.held
	some id in _narrowed(target)
	key := holders.key(data.subject.kind, id, "")
}

# A route is claimed even by a policy that is refused.
facts contains {"index": "gateway.policy_narrower", "key": key, "value": _narrower(target.named.id)} if {
	some target in policy.targets
	policy.is_route(target)
	some key in _keys_above(target.parents)
}

facts contains {"index": "gateway.policy_merged", "key": key, "value": merge.route} if {
	some merge in policy.merges
	merge.broken == set()
	key := holders.key(data.subject.kind, merge.upper.target, merge.upper.section)
}

facts contains fact if {
	uses := policy_settings.backends(input)
	uses != []
	some fact in called_backends.tls_uses(uses, policy.held[0].parents[0].controller)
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
