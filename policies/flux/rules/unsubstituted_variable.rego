# METADATA
# title: Variable is not substituted
# description: |
#   A Kustomization does not inherit its parent's `postBuild`, and without one Flux applies a `${NAME}`
#   as it is written. Only a name that another Kustomization defines is reported. It is an error in
#   a hostname, image, label or the like, and where the change under `statute diff` ends the substitution.
#   Elsewhere a program may fill it in when it runs, so it is a warning.
# custom:
#   severity: error
#   kinds: [any object that a Kustomization without postBuild applies]
package statute.flux.rules["unsubstituted-variable"]

import data.statute.core.reference
import data.statute.flux.model.delivery
import data.statute.flux.model.kinds
import data.statute.flux.model.variables
import data.statute.lib.result

report.unsubstituted contains result.violation(rego.metadata.chain(), finding) if {
	some name in {variable.name | some variable in _meant_for_flux}
	[_, _, variable] := min({[_severity(use), use.path, use] | some use in _meant_for_flux; use.name == name})

	by := reference.label(reference.from_id(variable.by))
	finding := {
		"severity": _severity(variable),
		"path": variable.path,
		"key": variables.shown(name),
		"message": sprintf("%s has no variables, so Flux applies %s as it is written", [by, variables.shown(name)]),
		"fix": sprintf("give it the postBuild that defines this; or, if the text is not for Flux, %s", [_opt_out]),
	}
}

_opt_out := "annotate the object with kustomize.toolkit.fluxcd.io/substitute: disabled"

_meant_for_flux contains variable if {
	# What a Kustomization holds is substituted when that is applied in its turn.
	data.subject.kind != kinds.kustomization
	id := data.subject.id
	some variable in data.facts["source.unsubstituted"][id]
	_is_known_to_flux(variable)
	delivery.is_seen_with_parent(variable.by)
	not _is_in_own_environment(variable.name)
}

_is_known_to_flux(variable) if variables.was_defined(variable)

# Several lines are mostly a script or a program's own settings.
_is_known_to_flux(variable) if {
	not contains(_text(variable), "\n")
	variable.name in _defined_anywhere
}

_defined_anywhere contains name if {
	some names in variables.by_kustomization
	some name in names
}

# As an entry of a container's env, or a key of a chart's.
_is_in_own_environment(name) if regex.match(sprintf(`"name":"%s"|"%s":`, [name, name]), _as_json)

_as_json := json.marshal(input)

default _text(_) := ""

_text(variable) := text if {
	text := object.get(input, variable.path, "")
	is_string(text)
}

default _severity(_) := "warning"

_severity(variable) := "error" if {
	regex.match(`^\S+$`, _text(variable))
	_is_past_filling_in(variable)
}

_is_past_filling_in(variable) if variables.was_defined(variable)

_is_past_filling_in(variable) if {
	some step in variable.path
	step in _read_by_kubernetes
}

# Fields, of objects and of charts' values, that no program of the user's reads first.
_read_by_kubernetes := {
	"annotations", "dnsNames", "hostnames", "image", "ingress", "labels",
	"loadBalancerIP", "nfs", "storageClass", "storageClassName",
}
