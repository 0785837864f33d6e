# METADATA
# description: Reads a Kubernetes quantity, such as 500m or 2Gi. OPA's units.parse has other suffixes.
package statute.input.model.quantity

_factors := {
	"n": 0.000000001, "u": 0.000001, "m": 0.001, "": 1,
	"k": 1000, "M": 1000000, "G": 1000000000, "T": 1000000000000, "P": 1000000000000000,
	"Ki": 1024, "Mi": 1048576, "Gi": 1073741824, "Ti": 1099511627776, "Pi": 1125899906842624,
}

# METADATA
# description: The amount in thousandths, the least that the server keeps; undefined for anything else.
thousandths(written) := round(written * 1000) if {
	is_number(written)
} else := round((to_number(number) * 1000) * factor) if {
	is_string(written)
	[[_, number, suffix]] := regex.find_all_string_submatch_n(`^\+?0*(\d+(?:\.\d+)?(?:[eE]\d)?)([a-zA-Z]*)$`, written, 1)
	factor := _factors[suffix]
}
