# METADATA
# description: Everything that is wrong with the route that is the input, each cause once.
package statute.gateway.model.route_faults

import data.statute.gateway.model.attachment
import data.statute.gateway.model.attachment_faults
import data.statute.gateway.model.backend
import data.statute.gateway.model.faults
import data.statute.gateway.model.mesh
import data.statute.gateway.model.route_backends
import data.statute.gateway.model.route_rules

found := _of_parents | _of_content

_of_parents contains attachment_faults.refusal(entry) if {
	some entry in attachment.entries
	entry.reached == []
	not route_rules.count_fault(entry.parent.profile)
}

_of_parents contains attachment_faults.unserved(entry) if {
	some entry in attachment.entries
	entry.reached != []
}

_of_parents contains fault if {
	some entry in attachment.entries
	some fault in route_backends.under(entry)
}

_of_parents contains mesh.refusal(entry) if some entry in mesh.entries

_of_parents contains attachment_faults.without_entry(i, ref) if {
	some i, ref in input.spec.parentRefs
	not i in {entry.index | some entry in array.concat(attachment.entries, mesh.entries)}
}

_profiles contains entry.parent.profile if some entry in attachment.entries

_profiles contains "istio-mesh" if mesh.entries[0]

# Where several profiles find fault with a field, the first by name stands, and Envoy Gateway is the strictest.
_of_content := {_as_far_as_known(fault) |
	some name in _profiles
	some fault in _under(name)
	not fault.path in {other.path | some earlier in _profiles; earlier < name; some other in _under(earlier)}
} if {
	_profiles != set()
} else := {fault |
	# The Gateway lives elsewhere, so the profile is unknown: report what holds for both.
	_of_parents[_].rule == "parent-not-found"
	some fault in _under("standard")
	some other in _under("envoy")
	[other.rule, other.path] == [fault.rule, fault.path]
}

_under(name) := {fault} if {
	fault := route_rules.count_fault(name)
} else := union({
	{object.union(fault, {"drops_rule": true}) | some fault in route_rules.dropping(name)},
	route_rules.unchecked_patterns(name),
	_of_backends(name),
})

_of_backends(name) := {fault |
	some fault in route_backends.found(name)
	not fault.rule == "no-ready-endpoints"
} | {_first_without_endpoints(name, id) |
	some id in {backend.target(use).id | some use in route_backends.uses(name)}

	# Then the Service is what to edit.
	not data.facts["gateway.unmatched_selectors"][id]
}

_first_without_endpoints(name, id) := [fault |
	some fault in route_backends.found(name)
	fault.rule == "no-ready-endpoints"
	fault.target.id == id
][0]

# A profile is only a guess while the GatewayClass is not in the input.
_as_far_as_known(fault) := faults.on_assumed_class(fault) if {
	_depends_on_profile(fault)
	attachment.entries != []
	every entry in attachment.entries {
		entry.parent.controller == {}
	}
} else := fault

_depends_on_profile(fault) if fault.controller

_depends_on_profile(fault) if fault.reason in {"InvalidKind", "IncompatibleFilters"}
