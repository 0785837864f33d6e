# METADATA
# description: Compares what a cluster reported with what is computed.
package statute.gateway.stage.observed

import data.statute.gateway.model.condition
import data.statute.gateway.model.reported

# METADATA
# description: The first condition that is of an older generation. Such a status says nothing about the object as it is.
stale := [written |
	some part in reported.parts
	some written in part.reported
	is_number(written.observedGeneration)
	is_number(input.metadata.generation)
	written.observedGeneration < input.metadata.generation
][0]

# METADATA
# description: The places on which no controller has reported.
awaited := [part.place |
	not stale
	some part in reported.parts
	part.computed != []
	every written in part.reported {
		[written.status, written.reason] in {["Unknown", "Pending"], ["Unknown", "Waiting"]}
	}
]

_compared := {"Accepted", "ResolvedRefs", "Programmed", "Conflicted"}

# Reasons whose cause Statute would find, if it still held.
_modelled_reasons := {
	"AddressNotAssigned", "BackendNotFound", "Conflicted", "HostnameConflict", "InvalidCertificateRef", "InvalidKind",
	"InvalidRouteKinds", "NoMatchingListenerHostname", "NoMatchingParent", "NotAllowed", "NotAllowedByListeners",
	"PortNotFound", "PortNotSpecified", "ProtocolConflict", "RefNotPermitted", "TargetNotFound",
}

# METADATA
# description: For each part, the first `written` condition that contradicts the `computed` one.
drifts contains object.union(found[0], object.filter(part, ["key", "place"])) if {
	not stale
	some part in reported.parts
	not part.place in awaited

	found := [{"written": written, "computed": computed} |
		some written in part.reported
		computed := _contradicting(part, written)
		not _is_unexplained(part, written)
		not _is_unverified(computed)
		not _follows_from_proxy(written)
	]
}

_contradicting(part, written) := [computed |
	written.type in _compared
	some computed in part.computed
	computed.type == written.type
	computed.status != written.status
][0]

_is_unverified(computed) if {
	condition.unhealthy(computed)
	data.facts["gateway.unverified"][data.subject.id]
}

# METADATA
# description: For each part, the first `written` condition that is unhealthy for no reason that the input shows.
failures contains object.union({"written": first}, object.filter(part, ["key", "place"])) if {
	not stale
	some part in reported.parts
	first := [written | some written in part.reported; _is_unexplained(part, written)][0]
}

_is_unexplained(part, written) if {
	condition.unhealthy(written)
	not _is_explained(part, written)
}

_is_explained(part, written) if {
	some computed in part.computed
	condition.unhealthy(computed)
	_accounts_for(computed.type, written.type)
}

_is_explained(part, written) if {
	_contradicting(part, written)
	written.reason in _modelled_reasons
}

_is_explained(_, written) if _follows_from_proxy(written)

_follows_from_proxy(written) if {
	[written.type, written.status] == ["Programmed", "False"]
	data.facts["gateway.proxy_down"][data.subject.id]
}

# Controllers differ in which further conditions they turn when one of these is bad.
_accounts_for(computed_type, written_type) if computed_type == written_type

_accounts_for("Accepted", _)

_accounts_for(_, "Ready")

_accounts_for("Programmed", "Accepted")
