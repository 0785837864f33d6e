# METADATA
# description: Publishes, by Kind, patterns for the names of what a ResourceSet of the Flux Operator may create.
package statute.flux.stage.template

import data.statute.core.reference

facts contains {"index": "flux.templates", "key": kind, "value": {"name": name, "by": by}} if {
	by := reference.place(data.subject)
	some [kind, name] in _templates
}

_templates contains [resource.kind, regex.replace(resource.metadata.name, `<<.*?>>`, "*")] if {
	some resource in input.spec.resources
	is_string(resource.kind)
}

_templates contains [kind, "*"] if {
	some [_, kind] in regex.find_all_string_submatch_n(`(?m)^kind: *(\w+)`, input.spec.resourcesTemplate, -1)
}
