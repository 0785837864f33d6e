# METADATA
# description: Judges a Gateway. The stage `tally` adds the listeners to its status.
package statute.gateway.stage.gateway

import data.statute.gateway.model.condition
import data.statute.gateway.model.gateway
import data.statute.gateway.model.owner
import data.statute.gateway.model.proxy
import data.statute.gateway.model.reported
import data.statute.lib.kube

supersedes := {"readiness"}

status := object.union(
	{
		"conditions": array.concat([_accepted, _programmed], _tls_conditions),
		"attachedListenerSets": count([id | some id in _sets; owner.accepted(id).status == "True"]),
	},
	{"addresses": proxy.addresses | proxy.addresses != []},
)

problems contains problem if some problem in (gateway.problems | owner.problems)

problems contains _infrastructure_problem

facts contains {"index": "gateway.judged", "key": data.subject.id, "value": {"status": status, "problems": problems}}

facts contains {"index": "gateway.proxy_down", "key": data.subject.id, "value": true} if proxy.pods_problem

_sets := [id |
	some [_, namespace, name] in data.facts["gateway.sets"][data.subject.id]
	id := kube.id("gateway.networking.k8s.io/ListenerSet", namespace, name)
	data.facts["gateway.parents"][id][0].state == "serving"
]

_accepted := condition.fails("Accepted", gateway.rejection.reason, gateway.rejection.message) if {
	gateway.rejection
} else := owner.accepted(data.subject.id)

_serves if {
	_accepted.status == "True"
	some id in array.concat([data.subject.id], _sets)
	owner.has_listener(id, "Programmed")
}

_observed if data.facts.observed[data.subject.id]

_programmed := condition.fails("Programmed", "Invalid", "The Gateway is not accepted, or has no valid listener") if {
	not _serves
} else := {"type": "Programmed", "status": "Unknown", "reason": "Pending", "message": "Not applied yet"} if {
	not _observed
} else := condition.fails("Programmed", proxy.problem.reason, proxy.problem.message) if {
	proxy.problem
} else := condition.holds("Programmed", "The Gateway has an address")

_infrastructure_problem := proxy.problem if {
	_serves
	_observed
	not reported.lacks_class
} else := proxy.pods_problem if {
	_serves
}

default _tls_conditions := []

_tls_conditions := array.concat([_resolved], [insecure |
	some problem in array.slice(sort(gateway.insecure_fallbacks), 0, 1)
	insecure := condition.holds_for("InsecureFrontendValidationMode", "ConfigurationChanged", problem.message)
]) if {
	input.spec.tls
}

_resolved := condition.fails("ResolvedRefs", problem.reason, problem.message) if {
	problem := gateway.client_certificate_problem
} else := condition.fails("ResolvedRefs", "InvalidParameters", min(gateway.validation_problems).message) if {
	gateway.validation_problems != set()
} else := condition.resolved
