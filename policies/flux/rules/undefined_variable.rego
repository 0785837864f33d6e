# METADATA
# title: Variable is not defined
# description: |
#   Flux puts nothing in its place, or with strict substitutions fails the build. An error if
#   `flux.strictSubstitutions` is set, if the name is a slip for one that is defined, if the blank
#   spoils the object's name or a route's hostname, or if the change under `statute diff` removes
#   a variable that is part of a longer text.
#   Of the objects of one Kustomization that use it, only the first is reported.
# custom:
#   severity: warning
#   kinds: [any object that a Kustomization with postBuild applies]
package statute.flux.rules["undefined-variable"]

import data.statute.core.reference
import data.statute.flux.model.dangling
import data.statute.flux.model.variables
import data.statute.lib.result
import data.statute.lib.spelling
import data.statute.lib.value

report.substitution contains result.violation(rego.metadata.chain(), object.union(finding, _advice(variable))) if {
	some name in {found.name | some found in _variables}

	variable := [found | some found in _variables; found.name == name][0]
	users := {id | some id in data.facts["flux.blanked"][concat(" ", [variable.by, name])]} | {data.subject.id}
	min(users) == data.subject.id

	by := reference.label(reference.from_id(variable.by))
	message := sprintf("%s does not define %s, so Flux %s", [by, variables.shown(name), _effect])
	finding := {
		"path": variable.path,
		"key": variables.shown(name),
		"about_unknown": true,
		"message": dangling.with_others(message, count(users) - 1),
	}
}

_variables := found if {
	id := data.subject.id
	found := data.facts["source.variables"][id]
}

default _effect := "leaves it blank"

_effect := "fails the build" if {
	data.params.flux.strictSubstitutions
}

_advice(variable) := {"severity": "error", "fix": sprintf("did you mean %s?", [meant])} if {
	count(variable.name) > 5
	meant := spelling.nearest(variable.name, variables.defined_by(variable.by))
	_is_slip(variable.name, meant)
} else := {"severity": "error", "fix": _define_or_escape} if {
	data.params.flux.strictSubstitutions
} else := {"severity": "error", "fix": _define_or_escape} if {
	_spoils_a_name(variable.path)
} else := {"severity": "error", "fix": `this change removes it: keep it, or define it as "" if that is meant`} if {
	variables.was_defined(variable)

	# A field that is only a variable is often a switch, which is turned off by leaving that out.
	not object.get(input, variable.path, null) in {null, ""}
} else := {"severity": "info", "fix": _define_or_escape} if {
	# A CRD's description, as in Flux's own, loses only an example.
	data.subject.kind == "apiextensions.k8s.io/CustomResourceDefinition"
	variable.path[count(variable.path) - 1] == "description"
} else := {"fix": _define_or_escape}

_define_or_escape := "define it under postBuild; or, if the text is not meant for Flux, write its `$` twice"

# The API server takes no name that is empty, or that has a separator at one end.
_spoils_a_name(["metadata", "name"]) if {
	not startswith(data.subject.kind, "rbac.authorization.k8s.io/")
	regex.match(`^$|^[-.]|[-.]$`, value.text(input.metadata, "name"))
}

_spoils_a_name(["spec", "hostnames", i]) if {
	startswith(data.subject.kind, "gateway.networking.k8s.io/")
	regex.match(`^[-.]|[-.]$|\.\.`, input.spec.hostnames[i])
}

# A script's ${domain} is not meant for Flux's DOMAIN.
_is_slip(name, meant) if spelling.within_two_edits(name, meant)
