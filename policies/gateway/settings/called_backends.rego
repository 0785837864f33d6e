# METADATA
# description: Checks the backends that the proxy calls by itself, such as an authorization server or a collector.
package statute.gateway.settings.called_backends

import data.statute.core.reference
import data.statute.gateway.model.backend
import data.statute.gateway.model.kinds
import data.statute.gateway.settings.fields
import data.statute.lib.value

# METADATA
# description: |
#   The uses of backends in an object. A table's keys are the fields that have backendRefs, or the older backendRef.
uses(obj, table) := [{"ref": ref, "path": path, "referrer": obj, "profile": "envoy", "holder": field.path} |
	some field in fields.in_table(obj, table)
	some [steps, ref] in array.concat(
		[[["backendRef"], field.value.backendRef] | is_object(field.value.backendRef)],
		[[["backendRefs", i], each] | some i, each in value.list(field.value, "backendRefs"); is_object(each)],
	)
	path := array.concat(field.path, steps)
]

# METADATA
# description: The first fault of a use.
fault(use) := found if {
	found := backend.unresolved(use)
} else := backend.fault(use, "backend-unsupported", "resolver-not-a-route", {}) if {
	backend.is_dynamic_resolver(use)
} else := backend.unusable(use)

# METADATA
# description: The faults of uses that share a field, but not a type of address.
mixed(called) := {backend.fault(use, "backend-unsupported", "mixed-backends", {}) |
	some i, use in called
	some earlier in array.slice(called, 0, i)
	earlier.holder == use.holder
	not fault(use)
	not fault(earlier)
	backend.address_types(earlier) != backend.address_types(use)
}

# METADATA
# description: The facts that tell BackendTLSPolicies of these uses.
tls_uses(called, controller) := {{"index": "gateway.tls_uses", "key": id, "value": user} |
	some use in called
	not backend.unresolved(use)
	id := reference.to(backend.tls_policy(use)).id
	ancestor := object.union(controller, {"ancestorRef": kinds.in_full(reference.to(input))})
	user := {"ancestor": ancestor, "profile": "envoy"}
}
