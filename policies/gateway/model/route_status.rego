# METADATA
# description: The conditions that each parent writes on the route that is the input.
package statute.gateway.model.route_status

import data.statute.gateway.model.attachment
import data.statute.gateway.model.attachment_faults
import data.statute.gateway.model.condition
import data.statute.gateway.model.mesh
import data.statute.gateway.model.route_backends
import data.statute.gateway.model.route_rules
import data.statute.gateway.profile

_accepted := condition.holds("Accepted", "The route is attached")

# METADATA
# description: A fast path. It holds if neither the rules nor the backends can have a fault, whatever the profile.
plain_content if {
	data.params.gateway.fastPaths
	_plain_rules
	route_backends.all_plain
}

_plain_rules if {
	route_rules.are_plain
} else if {
	not route_rules.is_http
	count(route_rules.rules) == 1
}

# METADATA
# description: The fast path of most routes. Besides, each parentRef leads to a listener that serves the route.
fast_path if {
	plain_content
	count([i | some i; attachment.entries[i].reached[0].listener.valid]) == count(input.spec.parentRefs)
}

# METADATA
# description: The conditions for an entry of the attachment; Accepted comes first.
conditions(entry) := healthy if {
	plain_content
	entry.reached != []
} else := [condition.for_all("Accepted", "False", [fault])] if {
	fault := route_rules.count_fault(entry.parent.profile)
} else := array.concat(
	_acceptance([attachment_faults.refusal(entry) | entry.reached == []], entry.parent.profile),
	_resolution(_backend_faults(entry), entry.parent.profile),
)

_backend_faults(entry) := array.concat(route_backends.found(entry.parent.profile), route_backends.under(entry))

# METADATA
# description: The conditions for an entry of the mesh.
mesh_conditions(entry) := array.concat(
	_acceptance([fault | fault := mesh.refusal(entry)], "istio-mesh"),
	_resolution(route_backends.found("istio-mesh"), "istio-mesh"),
)

# METADATA
# description: The conditions of an entry with nothing wrong.
healthy := [_accepted, condition.resolved]

_acceptance(refusals, name) := [condition.for_all("Accepted", "False", refusals)] if {
	refusals != []
} else := [_accepted] if {
	route_rules.dropped(name) == set()
} else := [condition.for_all("Accepted", "False", route_rules.dropping(name))] if {
	count(route_rules.dropped(name)) == count(route_rules.rules)
} else := [_accepted, condition.for_all("PartiallyInvalid", "True", route_rules.dropping(name))]

_resolution(found, name) := array.concat(
	[_resolved(_shown(profile.table[name].shown_faults, unresolved))],
	[condition.for_all("BackendsAvailable", "False", unavailable) | unavailable != []],
) if {
	unresolved := [fault | some fault in found; fault.reason; not _is_availability(fault)]
	unavailable := [fault | some fault in found; _is_availability(fault)]
}

_shown("all", found) := found

_shown("first", found) := array.slice(found, 0, 1)

_shown("last", found) := array.slice(array.reverse(found), 0, 1)

_is_availability(fault) if {
	fault.reason == "EndpointsNotFound"
	route_rules.is_http
}

_resolved(found) := condition.resolved if {
	found == []
} else := condition.for_all("ResolvedRefs", "False", found)
