# METADATA
# title: No route serves the OIDC callback or logout path
# description: >-
#   The proxy finishes a login only on a route that has an OIDC policy. If no such route matches the path of
#   redirectURL, every login ends in HTTP 404. For logoutPath, or a callback on a host that the policy's routes do
#   not have, it is a warning.
# custom:
#   severity: error
#   kinds: [SecurityPolicy]
#   curable: true
package statute.gateway.rules["oidc-path-not-served"]

import data.statute.core.reference
import data.statute.gateway.model.oidc
import data.statute.lib.result

report.policy contains result.violation(rego.metadata.chain(), object.union(finding, _evidence(endpoint))) if {
	input.spec.oidc
	some endpoint in oidc.unserved

	finding := {
		"severity": _fields[endpoint.field].severity,
		"path": ["spec", "oidc", endpoint.field],
		"related": endpoint.routes,
		"compared": [reference.resolve(route).spec | some route in endpoint.routes],
		"message": sprintf("no route with an OIDC policy matches %s, so %s", [endpoint.path, _fields[endpoint.field].loss]),
		"fix": sprintf("set %s to a path that %s matches, or add a rule for this one", [
			endpoint.field,
			reference.label(endpoint.routes[0]),
		]),
	}
}

_fields := {
	"logoutPath": {"severity": "warning", "loss": "nobody can log out"},
	"redirectURL": {"severity": "error", "loss": "no login can finish"},
}

# The route of another host may well be kept elsewhere.
_evidence(endpoint) := {"unverified": "not-in-input"} if {
	not data.params.complete
	not oidc.is_on_own_host(endpoint)
} else := {}
