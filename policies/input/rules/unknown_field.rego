# METADATA
# title: Field is not in the schema
# description: |
#   The API server refuses the object, or drops the field, as the client asks. It is a warning,
#   since the cluster may be newer than the schema that Statute has. It is an error if the schema
#   is the cluster's own, or if the field is a slip for a known one and Flux or Argo CD applies it.
# custom:
#   severity: warning
#   kinds: [any]
#   prechecked: true
package statute.input.rules["unknown-field"]

import data.statute.input.model.found
import data.statute.lib.origins
import data.statute.lib.result
import data.statute.lib.spelling
import data.statute.lib.words

report.faulty contains result.violation(rego.metadata.chain(), finding) if {
	some fault in found.faults
	fault.problem == "unknown"

	name := found.field_name(fault.path)
	finding := {
		"path": fault.path,
		"severity": _severity(name, fault),
		"message": sprintf("%s has no field %s here", [input.kind, name]),
		"fix": _fix(name, fault),
	}
}

_severity(name, fault) := "error" if {
	fault.own
} else := "error" if {
	_is_slip(name, fault)
	some id in origins.own.deployed_by
	strings.any_prefix_match(id, {"kustomize.toolkit.fluxcd.io/Kustomization/", "argoproj.io/Application/"})
} else := "warning"

_is_slip(name, fault) if _meant(name, fault)

_is_slip(_, fault) if fault.belongs

_meant(name, fault) := spelling.nearest(name, fault.known)

_fix(name, fault) := sprintf("did you mean %s?", [meant]) if {
	meant := _meant(name, fault)
} else := "indent it less, so that it stands beside metadata" if {
	fault.belongs == []
} else := sprintf("move it to %s", [words.path(array.concat(fault.belongs, [name]))]) if {
	fault.belongs
} else := sprintf("remove it or check its indentation; the fields here are %s", [concat(", ", fault.known)]) if {
	count(fault.known) in numbers.range(1, 12)
} else := "remove it or check its indentation"
