# METADATA
# description: A route that redirects some requests to where they came from.
package statute.gateway.stage.redirect

# METADATA
# description: Those of its loops that no other route takes the requests from.
loops contains loop if {
	some loop in data.facts["gateway.redirect_loops"][data.subject.id]
	not [loop.parent, loop.at] in _shadowed
}

_shadowed contains [overlap.parent, overlap.at] if {
	some overlap in data.facts["gateway.overlaps"][data.subject.id]
	not overlap.wins
}
