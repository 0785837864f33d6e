# METADATA
# description: |
#   The paths at which the proxy finishes a login or a logout for the SecurityPolicy that is the subject.
#   It handles them only on a route that has an OIDC policy, so such a route must match them.
package statute.gateway.model.oidc

import data.statute.core.reference
import data.statute.gateway.model.attached_routes
import data.statute.gateway.model.hostname
import data.statute.gateway.model.matches
import data.statute.gateway.model.policy
import data.statute.lib.value

# METADATA
# description: |
#   Those that no route serves, each with its `field` under spec.oidc, its `path`, and the `routes` of the policy.
unserved contains object.union(endpoint, {"routes": _routes}) if {
	policy.held != []
	some endpoint in _endpoints

	# A policy on a Gateway covers routes that may be anywhere.
	every target in policy.held {
		target.named.kind == "gateway.networking.k8s.io/HTTPRoute"
	}

	not _is_served_by_target(endpoint)
	not _is_served_by_other(endpoint)
}

_routes := [reference.related(target.named) | some target in policy.held]

_endpoints contains {"field": "redirectURL", "host": host, "path": path} if {
	url := object.get(input.spec.oidc, "redirectURL", "https://%REQ(:authority)%/oauth2/callback")
	[[_, host, path]] := regex.find_all_string_submatch_n(`^.*?://(%[^/]*|[^/:]+)[^/]*(/[^?#]+)`, url, 1)
}

# Few applications link to the default path, so only one that was chosen counts.
_endpoints contains {"field": "logoutPath", "host": "%", "path": input.spec.oidc.logoutPath}

_is_served_by_target(endpoint) if {
	some target in policy.held
	_serves(reference.resolve(target.named), target.section, endpoint)
}

_is_served_by_other(endpoint) if {
	some there in data.objects["gateway.envoyproxy.io/SecurityPolicy"]
	some other in there
	other.spec.oidc
	some target in data.facts["gateway.policy_targets"][reference.to(other).id]
	some route in _routes_under(target)
	_shares_host(route, endpoint)
	_serves(route, "", endpoint)
	not reference.to(route).id in {held.named.id | some held in policy.held}
}

_routes_under(target) := {reference.resolve(target.named)} if {
	policy.is_route(target)
} else := {reference.resolve(reference.from_id(id)) |
	some listener in data.facts["gateway.parents"][target.named.id][0].listeners
	some id in attached_routes.ids(listener.key)
}

# A host that is the request's own is one of the targets'.
_shares_host(_, endpoint) if not startswith(endpoint.host, "%")

_shares_host(route, _) if {
	some target in policy.held
	some name in object.get(reference.resolve(target.named).spec, "hostnames", [""])
	_has_host(route, name)
}

_serves(route, section, endpoint) if {
	_has_host(route, endpoint.host)
	some rule in object.get(route.spec, "rules", [{}])
	section in {"", value.text(rule, "name")}
	some match in matches.of(rule)
	matches.path_fits(matches.path(match, route.kind), endpoint.path)
}

_has_host(_, host) if startswith(host, "%")

_has_host(route, _) if not route.spec.hostnames[0]

_has_host(route, host) if host in route.spec.hostnames

_has_host(route, host) if {
	some name in route.spec.hostnames
	hostname.covers(name, host)
}

# METADATA
# description: Whether one of the policy's routes has the host of such a path.
is_on_own_host(endpoint) if {
	some named in endpoint.routes
	_has_host(reference.resolve(named), endpoint.host)
}
