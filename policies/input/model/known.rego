# METADATA
# description: Tells the values that the API server will see from those that are filled in on the way to it.
package statute.input.model.known

import data.statute.lib.origins
import data.statute.lib.value

# METADATA
# description: Whether the field at a path is known, given the values that it holds or was compared with.
holds(path, values) if {
	text := json.marshal(values)
	not contains(text, "ENC[")
	_has_no_variable(text)
	not _is_made_up(path)
}

# METADATA
# description: Whether a value has the look of one that a script fills in, as `$HOST` and `{{ host }}` do.
is_placeholder(written) if {
	is_string(written)
	regex.match(`\$\(?[A-Z_]|\{\{`, written)
	not _is_final
}

_has_no_variable(text) if not contains(text, "${")

_has_no_variable(_) if _is_final

_is_final if origins.own.final

_is_final if data.facts["source.environment"].this[0].final

_is_made_up(path) if {
	some unknown in value.list(origins.own, "unknown")
	shared := min([count(path), count(unknown)])
	array.slice(path, 0, shared) == array.slice(unknown, 0, shared)
}
