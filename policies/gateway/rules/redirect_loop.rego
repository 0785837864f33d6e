# METADATA
# title: Redirect leads back to itself
# description: >-
#   On some listener the redirect changes nothing, so a browser gives up after a few rounds. The usual cause is a
#   redirect to HTTPS that also attaches to the HTTPS listener. It is a warning for a route without hostnames, which
#   gets only the requests that no other route takes.
# custom:
#   severity: error
#   kinds: [HTTPRoute]
package statute.gateway.rules["redirect-loop"]

import data.statute.core.reference
import data.statute.gateway.model.attachment
import data.statute.gateway.stage.redirect
import data.statute.lib.result

report.redirect contains result.violation(rego.metadata.chain(), finding) if {
	some loop in redirect.loops

	finding := {
		"severity": {true: "warning", false: "error"}[attachment.hostnames == []],
		"path": loop.path,
		"key": concat(" ", [loop.owner.id, loop.listener.name]),
		"related": [reference.related(loop.owner)],
		"message": sprintf("on listener %s (%s, port %v) of %s, this redirects each request to its own URL", [
			loop.listener.name, loop.listener.protocol, loop.listener.port,
			reference.label(loop.owner),
		]),
		"fix": "put the redirect in a route of its own, whose sectionName names only the listener to redirect from",
	}
}
