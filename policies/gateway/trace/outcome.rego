# METADATA
# description: What the winning rule does with a request. The route is the input.
package statute.gateway.trace.outcome

import data.statute.core.reference
import data.statute.gateway.model.backend
import data.statute.gateway.model.redirects
import data.statute.gateway.model.route_backends
import data.statute.gateway.model.route_filters
import data.statute.gateway.model.route_rules
import data.statute.gateway.model.wording
import data.statute.gateway.profile

# METADATA
# description: A `failure`, a redirect's `status` and `location`, or `backends`.
of(winner, request, name) := _failed("rule", 500, "the rule is dropped, or a filter does not resolve", causes) if {
	causes := [{"message": wording.message(fault), "path": fault.path} | some fault in _rule_faults(winner, name)]
	causes != []
} else := object.union(_status(redirect), {"location": _location(redirect, winner, request)}) if {
	redirect := [filter.requestRedirect | some filter in _rule(winner).filters; filter.type == "RequestRedirect"][0]
} else := _failed("rule", response.status, "a filter answers by itself, and no backend is asked", [response]) if {
	profile.table[name].envoy_apis
	response := _direct_responses(winner)[0]
} else := _failed("backend", 500, "the rule has no backend with any weight", _extensions(winner)) if {
	_shares(winner, name) == []
} else := {"backends": _shares(winner, name)} if {
	some share in _shares(winner, name)
	not share.status
} else := _failed("backend", status, "no backend of the rule can answer", shares) if {
	shares := _shares(winner, name)
	status := min({share.status | some share in shares})
}

_rule_faults(winner, name) := {fault |
	some fault in route_rules.dropping(name)
	fault.path[2] == winner.rule
} | {fault |
	profile.table[name].envoy_apis
	some fault in route_backends.found(name)
	array.slice(fault.path, 2, 4) == [winner.rule, "filters"]

	# A mirror without endpoints leaves the rule working.
	not fault.rule == "no-ready-endpoints"
}

_rule(winner) := route_rules.rules[winner.rule]

_direct_responses(winner) := [{"status": status, "message": message, "path": path} |
	some f, filter in _rule(winner).filters
	named := route_filters.target(filter)
	status := object.get(reference.resolve(named).spec.directResponse, "statusCode", 200)
	is_number(status)
	message := sprintf("%s has a directResponse", [reference.label(named)])
	path := ["spec", "rules", winner.rule, "filters", f]
]

_extensions(winner) := [{"message": message, "path": ["spec", "rules", winner.rule, "filters", f]} |
	some f, filter in _rule(winner).filters
	filter.type == "ExtensionRef"
	message := sprintf("filter %s may answer by itself, but its content is not modelled", [filter.extensionRef.name])
]

_failed(step, status, message, causes) := {"failure": {
	"progress": 5,
	"step": step,
	"status": status,
	"message": message,
	"nearest": [{"text": cause.message, "id": reference.to(input).id, "path": cause.path} | some cause in causes],
}}

_uses(winner, name) := [{"ref": ref, "path": path, "referrer": input, "profile": name} |
	some b, ref in _rule(winner).backendRefs
	object.get(ref, "weight", 1) != 0
	path := ["spec", "rules", winner.rule, "backendRefs", b]
]

_shares(winner, name) := [object.union_n([share, object.filter(use.ref, ["port", "weight"]), _trouble(use)]) |
	some use in _uses(winner, name)
	named := backend.target(use)
	share := {
		"name": concat("/", [named.namespace, named.name]),
		"kind": reference.short_kind(named.kind),
		"weight": 1,
		"id": reference.to(input).id,
		"path": use.path,
	}
]

_trouble(use) := {"status": status, "message": wording.message(fault), "path": fault.path} if {
	fault := route_backends.fault(use)

	not _is_taken_to_answer(fault)
	status := {true: 503, false: 500}[object.get(fault, "rule", "") == "no-ready-endpoints"]
} else := {}

# A known extension, such as an InferencePool, is up to the controller.
_is_taken_to_answer(fault) if {
	fault.unverified == "controller-specific"
	fault.what != "wrong-kind"
}

# METADATA
# description: The BackendTLSPolicies of the rule's backends.
tls_policies(winner, name) := {backend.tls_policy(use) | some use in _uses(winner, name)}

# A variable that Flux fills in later is no status yet.
_status(redirect) := {"status": code | code := object.get(redirect, "statusCode", 302); is_number(code)}

_location(redirect, winner, request) := sprintf("%s://%s%s%s%s", [
	to.scheme,
	object.get(redirect, "hostname", request.host),
	concat("", [sprintf(":%v", [to.port]) | to.port != object.get(redirects.usual_ports, [to.scheme], 0)]),
	_redirected_path(redirect, winner.match.path, request.path),
	concat("", [concat("", ["?", request.rawQuery]) | request.rawQuery != ""]),
]) if {
	to := redirects.destination(redirect, request.scheme, request.port)
}

_redirected_path(redirect, wanted, path) := redirect.path.replaceFullPath if {
	redirect.path.type == "ReplaceFullPath"
} else := {true: "/", false: swapped}[swapped == ""] if {
	wanted.type == "PathPrefix"
	swapped := _joined(redirect.path.replacePrefixMatch, trim_prefix(path, wanted.value))
} else := path

_joined(replacement, rest) := replacement if {
	rest == ""
} else := concat("", [trim_suffix(replacement, "/"), rest])
