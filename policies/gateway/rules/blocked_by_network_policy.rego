# METADATA
# title: NetworkPolicy shuts the Gateway's proxy out of a backend
# description: |
#   The route is accepted, but its requests time out. This is reported only if every policy on the backend's
#   Pods rules the proxy out, and only for a route in the backend's namespace. Envoy Gateway's proxies
#   run in `gateway.controllerNamespace`, and not in the Gateway's.
# custom:
#   severity: error
#   kinds: [NetworkPolicy]
#   live: true
package statute.gateway.rules["blocked-by-network-policy"]

import data.statute.core.reference
import data.statute.gateway.model.network_policies
import data.statute.lib.result

report.network_policy contains result.violation(rego.metadata.chain(), object.union(finding, _unverified)) if {
	own := {use | some use in network_policies.blocked; use.policy == data.subject.name}
	some service in {use.service | some use in own}
	first := min({use | some use in own; use.service == service})

	finding := {
		"path": ["spec", "ingress"],
		"key": service.name,
		"message": sprintf(
			"no NetworkPolicy lets the Gateway's proxy reach %s, so the requests of %s time out",
			[reference.label(service), reference.label(first.route)],
		),
		"fix": _fix(first.proxy),
		"related": [service, first.route],
	}
}

_fix(proxy) := sprintf(
	"add an ingress rule for the Pods' port from namespace %s, or set gateway.controllerNamespace if Envoy runs elsewhere",
	[concat(" or ", proxy.namespaces)],
) if {
	proxy.namespaces
} else := "add an ingress rule for the Pods' port from where the proxy runs"

# Another policy, which is not in the input, may let the proxy in.
default _unverified := {}

_unverified := {"unverified": "not-in-input"} if not data.params.complete
