# METADATA
# description: Where the subject came from.
package statute.workload.model.subject

# METADATA
# description: Whether it was read from a cluster.
observed if {
	id := data.subject.id
	data.facts.observed[id]
}

# METADATA
# description: An object of the subject's namespace, as a target.
beside(kind, name) := {"kind": kind, "namespace": data.subject.namespace, "name": name} if _is_name(name)

# METADATA
# description: A cluster-scoped object, as a target.
global(kind, name) := {"kind": kind, "namespace": "", "name": name} if _is_name(name)

_is_name(name) if {
	is_string(name)
	name != ""
}
