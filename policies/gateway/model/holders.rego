# METADATA
# description: Of the policies of one kind that claim a target and section, the oldest holds it.
package statute.gateway.model.holders

import data.statute.core.reference

# METADATA
# description: The key of a target and section, "" being the whole object, for one kind of policy.
key(kind, id, section) := concat(" ", [kind, id, section])

# METADATA
# description: The policy that holds a target, with its `object`, and the `target` and `section` that it holds.
of(kind, id, section) := object.union(claim, held) if {
	claim := data.facts["gateway.policy_claims"][key(kind, id, section)][0]
	held := {"object": reference.resolve(claim), "target": id, "section": section}
}

# METADATA
# description: The holder of a listener, else of its owner, else of its Gateway.
above(kind, parent, listener) := [of(kind, id, section) |
	some [id, section] in [[parent.id, listener], [parent.id, ""], [parent.gateway, ""]]
][0]

# METADATA
# description: The `target` and `section` of a fault, for people.
label(fault) := reference.label(fault.target) if {
	fault.section == ""
} else := sprintf("section %s of %s", [fault.section, reference.label(fault.target)])
