# METADATA
# description: The cluster that the Kubernetes objects of this run belong to.
package statute.mesh.model.tie

# METADATA
# description: Whether mesh.cluster allows a cluster's name.
# scope: document
allows(name) if _ends_with(name, data.params.mesh.cluster)

allows(_) if not data.params.mesh.cluster

_ends_with(name, end) if endswith(concat("", ["/", name]), concat("", ["/", end]))

# METADATA
# description: Its {name, phase, fleet_phase}, if just one cluster fits, or has the name of this environment.
cluster := only if {
	[only] := _candidates
} else := only if {
	[only] := [candidate | some candidate in _candidates; _ends_with(candidate.name, _environment)]
} else := only if {
	last := regex.replace(_environment, `^.*/`, "")
	[only] := [candidate | some candidate in _candidates; _ends_with(candidate.name, last)]
}

_environment := data.facts["source.environment"].this[0].name

_candidates := evaluated if {
	evaluated := data.facts["mesh.candidates"].input
} else := data.facts["mesh.candidates"].inventory

# METADATA
# description: The ids of the error rules that fire on those objects.
# scope: document
broken contains id if some id in data.facts["mesh.broken"].input

broken contains id if some id in data.facts["mesh.broken-limits"].input

broken contains found.rule if some found in broken_live

# METADATA
# description: The errors of objects that are only inventory, each a `rule` and the object that it is `on`.
broken_live contains found if some found in data.facts["mesh.broken"].inventory

# METADATA
# description: The error rules that are tied to a cluster, in any environment. Under "" are those tied to none.
broken_in(name) := {id | name == here; some id in broken} | {id | some id in data.facts["mesh.broken-elsewhere"][name]}

# METADATA
# description: The name of the tied cluster, else "".
# scope: document
default here := ""

here := cluster.name
