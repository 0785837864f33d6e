# METADATA
# description: Checks a Gateway. The stage `gateway_status` adds the listeners to its status.
package statute.gateway.stage.gateway

import data.statute.gateway.model.class
import data.statute.gateway.model.condition
import data.statute.gateway.model.faults
import data.statute.gateway.model.gateway
import data.statute.gateway.model.owner
import data.statute.gateway.model.proxy
import data.statute.gateway.model.reported

supersedes := {"readiness"}

status := object.union(
	{
		"conditions": array.concat([_accepted, _programmed], _tls_conditions),
		"attachedListenerSets": count([id | some id in _sets; owner.accepted(id).status == "True"]),
	},
	{"addresses": proxy.addresses | proxy.addresses != []},
)

found contains fault if some fault in (gateway.found | owner.found)

found contains class.as_far_as_known(_infrastructure_fault)

facts contains {"index": "gateway.checked", "key": data.subject.id, "value": {"status": status, "faults": found}}

facts contains {"index": "gateway.proxy_down", "key": data.subject.id, "value": true} if proxy.pods_fault

_sets := [member.id |
	some member in data.facts["gateway.sets"][data.subject.id]
	data.facts["gateway.parents"][member.id][0].state == "serving"
]

_accepted := condition.for_all("Accepted", "False", [gateway.refusal]) if {
	gateway.refusal
} else := owner.accepted(data.subject.id)

_serves if {
	_accepted.status == "True"
	some id in array.concat([data.subject.id], _sets)
	owner.has_valid_listener(id)
}

_serves if not class.behaviours.programs

_observed if data.facts.observed[data.subject.id]

_programmed := condition.fails("Programmed", "Invalid", "The Gateway is not accepted, or has no valid listener") if {
	not _serves
} else := {"type": "Programmed", "status": "Unknown", "reason": "Pending", "message": "Not applied yet"} if {
	not _observed
} else := condition.for_all("Programmed", "False", [proxy.fault]) if {
	proxy.fault
} else := condition.holds("Programmed", "The Gateway has an address")

_infrastructure_fault := proxy.fault if {
	_serves
	_observed
	not reported.lacks_class
} else := proxy.pods_fault if {
	_serves
}

default _tls_conditions := []

_tls_conditions := array.concat([_resolved], [insecure |
	gateway.insecure_fallbacks != set()
	fault := faults.because(min(gateway.insecure_fallbacks), "ConfigurationChanged")
	insecure := condition.for_all("InsecureFrontendValidationMode", "True", [fault])
]) if {
	input.spec.tls
}

_resolved := condition.for_all("ResolvedRefs", "False", [fault]) if {
	fault := gateway.client_certificate_fault
} else := condition.for_all("ResolvedRefs", "False", [fault]) if {
	class.behaviours.repeats_client_ca_fault
	fault := faults.because(min(gateway.validation_faults), "InvalidParameters")
} else := condition.resolved
