# METADATA
# description: The redirects of the route that is the input.
package statute.gateway.model.redirects

import data.statute.gateway.model.attachment
import data.statute.gateway.model.matches
import data.statute.gateway.model.route_rules

usual_ports := {"http": 80, "https": 443}

# METADATA
# description: The `scheme` and `port` to which a redirect sends a request that came with some.
destination(redirect, scheme, port) := {
	"scheme": object.get(redirect, "scheme", scheme),
	"port": object.get(redirect, "port", object.get(usual_ports, [object.get(redirect, "scheme", "")], port)),
}

# METADATA
# description: |
#   Each match that is sent back to itself on a listener, with the `path` of the filter and where the match is `at`.
loops contains loop if {
	some r, rule in route_rules.filtered
	some f, filter in rule.filters
	redirect := filter.requestRedirect

	some entry in attachment.entries
	some reached in entry.reached
	came := {"scheme": lower(reached.listener.protocol), "port": reached.listener.port}
	destination(redirect, came.scheme, came.port) == came
	reached.listener.valid
	_keeps_host(redirect, reached.hostnames)

	some m, match in matches.of(rule)
	_keeps_path(redirect, matches.path(match, input.kind))
	_takes_every_request(r, match)
	not r in route_rules.dropped(entry.parent.profile)

	loop := {
		"path": ["spec", "rules", r, "filters", f, "requestRedirect"],
		"at": [r, m],
		"parent": entry.index,
		"owner": entry.parent.target,
		"listener": object.filter(reached.listener, ["name", "protocol", "port"]),
	}
}

_keeps_host(redirect, _) if not redirect.hostname

_keeps_host(redirect, names) if redirect.hostname in names

_keeps_path(redirect, _) if not redirect.path

_keeps_path(redirect, wanted) if wanted == {"type": "Exact", "value": redirect.path.replaceFullPath}

# A condition, such as on X-Forwarded-Proto, may end the loop. So may an earlier rule with the same match.
_takes_every_request(r, match) if {
	object.remove(match, ["path"]) == {}
	not matches.key(match, input.kind) in {matches.key(other, input.kind) |
		some earlier in array.slice(route_rules.rules, 0, r)
		some other in matches.of(earlier)
	}
}
