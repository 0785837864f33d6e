# METADATA
# description: Gathers what gcloud's documents say of one fleet and its clusters.
package statute.mesh.stage.snapshot

import data.statute.lib.value
import data.statute.mesh.model.codes
import data.statute.mesh.model.conditions
import data.statute.mesh.model.document
import data.statute.mesh.model.feature
import data.statute.mesh.model.hierarchy
import data.statute.mesh.model.member
import data.statute.mesh.model.names
import data.statute.mesh.model.shape
import data.statute.mesh.model.tie
import data.statute.mesh.model.waves

facts := array.concat(_candidates, _evaluated)

_candidates := [{"index": "mesh.candidates", "key": _source, "value": candidate} |
	some cluster in _clusters
	tie.allows(cluster.name)
	candidate := {"name": cluster.name, "phase": cluster.phase, "fleet_phase": _state.phase}
]

default _source := "inventory"

_source := "input" if {
	_current.evaluated
}

_evaluated := [
	{"index": "mesh.snapshots", "key": input.key, "value": object.union_n([_state, _fleet, _known])},
	{"index": "mesh.fleet-names", "key": "input", "value": input.key},
] if {
	_current.evaluated
}

_evaluated := [] if not _current.evaluated

_current := document.last(input.values)

_earlier := document.last([copy | some copy in input.values; copy[0] == false]).content

_state := feature.fleet_state(_current.content)

_conditions := conditions.under(_current.content, ["state"])

_mesh := value.map(value.map(_current.content, "spec"), "mesh")

_labels := value.map(hierarchy.host(input.key).content, "labels")

_fleet := {
	"name": input.key,
	"origin": _current.origin,
	"conditions": _conditions,
	"driver": _driver,
	"strategy": value.text(_mesh, "modernizationStrategy"),
	"validation": value.text(_mesh, "modernizationCompatibility") == "VALIDATION_ENABLED",
	"unreadable": sort(_unreadable),
	"clusters": _clusters,
}

_known["project"] := {"origin": hierarchy.host(input.key).origin, "labels": _labels}

_known["standalone"] := hierarchy.standalone(input.key)

_known["organization"] := hierarchy.organization(input.key)

_known["earlier_phase"] := feature.fleet_state(_earlier).phase

_known["wave"] := waves.of(_labels) if {
	_driver == "GoogleDriven"
	hierarchy.organization(input.key)
}

# The status calls this "path", which here is a place in a document.
default _driver := "GoogleDriven"

_driver := "CustomerTriggered" if {
	_mesh.modernizationStrategy == "AUTOMATIC"
} else := "Deferred" if {
	_mesh.modernizationStrategy == "DEFERRED"
} else := "Deferred" if {
	_labels["mesh-modernization-mode"] == "manual"
} else := "Deferred" if {
	conditions.first(_conditions, codes.deferred)
}

_clusters := [object.union(member.read(name, _current.content, key), _history(key)) |
	some key, _ in value.map(_current.content, "membershipStates")
	[_, location, membership] := names.membership_parts(key)
	name := concat("/", [input.key, location, membership])
]

_history(key) := {"earlier_phase": feature.cluster_state(_earlier, key).phase} if {
	key in object.keys(_earlier.membershipStates)
} else := {}

_unreadable contains fault if some fault in conditions.unreadable(_current.content, ["state"])

_unreadable contains fault if {
	some fault in shape.mistyped(_current.content, [], [
		[["name"], "string"],
		[["membershipStates"], "object"],
		[["spec"], "object"],
		[["spec", "mesh"], "object"],
		[["spec", "mesh", "modernizationStrategy"], "string"],
		[["spec", "mesh", "modernizationCompatibility"], "string"],
	])
}

_unreadable contains {"path": ["membershipStates", key], "expected": "named projects/P/locations/L/memberships/M"} if {
	some key, _ in value.map(_current.content, "membershipStates")
	not names.membership_parts(key)
}

_unreadable contains object.union(fault, {"origin": project.origin}) if {
	project := hierarchy.host(input.key)
	some fault in shape.mistyped(project.content, [], [[["labels"], "object"]])
}

_unreadable contains {"path": ["parent"], "expected": "an organization or a folder", "origin": project.origin} if {
	project := hierarchy.host(input.key)
	project.content.parent != null
	not hierarchy.parent(project.content)
}
