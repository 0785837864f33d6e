# METADATA
# description: Kubernetes quantities, in thousandths so that sums are exact.
package statute.workload.model.quantity

# METADATA
# description: Undefined for what is no quantity, such as a variable.
milli(written) := ceil(written * 1000) if {
	is_number(written)
	written == floor(written)
} else := round(written * 1000) if {
	is_number(written)
} else := round(units.parse(written) * 1000) if {
	regex.match(`^[0-9.]+([eE]\d+|m|k|[KMGTPE]i|[MGTPE])?$`, written)
}

# METADATA
# description: The readable quantities of a map, by resource.
amounts(written) := {resource: milli(amount) | some resource, amount in written}

# METADATA
# description: An amount as people write it.
text(amount) := sprintf("%dm", [amount]) if {
	amount % 1000 != 0
} else := sprintf("%d%s", [round(amount / size), unit]) if {
	amount > 0
	[size, unit] := max({[size, unit] | some unit, size in _units; amount % size == 0})
} else := sprintf("%d", [round(amount / 1000)])

_units := {"Ki": 1024000, "Mi": 1048576000, "Gi": 1073741824000}
