# METADATA
# description: Kinds, as GROUP/Kind.
package statute.gateway.model.kinds

# METADATA
# description: The one of some Gateway API kinds that a kind misses by its case, or by a slip in its group.
meant(kind, known) := min({other |
	not kind in known
	regex.match(`^(gateway\.networking\.k8s\.io(/v\w+)?|networking\.k8s\.io|core)?/[^/]*$`, kind)
	some other in known
	lower(parts(kind).kind) == lower(parts(other).kind)
})

# METADATA
# description: The fault of a reference at a path whose kind stands for the one that was meant.
misspelt(rule, kind, intended, path) := {
	"rule": rule,
	"what": "misspelt-kind",
	"path": array.concat(path, [{true: "kind", false: "group"}[parts(kind).group == parts(intended).group]]),
	"key": kind,
	"written": parts(kind),
	"meant": parts(intended),
}

# METADATA
# description: The words for a fault of `misspelt`.
misspelt_text(fault) := {
	"message": sprintf("there is no kind %s in group %q", [fault.written.kind, fault.written.group]),
	"fix": sprintf("write group: %s and kind: %s", [fault.meant.group, fault.meant.kind]),
}

# METADATA
# description: A kind's `group` and `kind`.
parts(kind) := {"group": regex.replace(kind, `/[^/]*$`, ""), "kind": regex.replace(kind, `.*/`, "")}

# METADATA
# description: A reference to a target with nothing left to defaults.
in_full(named) := object.union(parts(named.kind), {"namespace": named.namespace, "name": named.name})

# METADATA
# description: Whether a kind is of a group that some controller's authors may have defined.
is_vendors(kind) if {
	contains(parts(kind).group, ".")
	not glob.match("{*.k8s.io,*.k8s.io/*}/*", [], kind)
}

# METADATA
# description: What a fault about a kind gains if it is up to the controller whether that kind will do.
leeway(kind, behaviours) := {"unverified": "controller-specific"} if {
	behaviours.allows_extensions
	is_vendors(kind)
} else := {}
