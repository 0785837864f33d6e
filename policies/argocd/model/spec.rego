# METADATA
# description: What Argo CD refuses in an Application by itself.
package statute.argocd.model.spec

import data.statute.argocd.model.application
import data.statute.argocd.model.delivery
import data.statute.core.reference
import data.statute.core.scope
import data.statute.lib.value
import data.statute.lib.words

problems contains problem if {
	is_object(input.spec)
	not application.accepted
	some problem in _problems
}

# The API server refuses these, and with the definition in the input, the check of schemas says so.
_problems contains _problem(["spec", field], sprintf("%s is required", [field]), fix) if {
	not data.objects["apiextensions.k8s.io/CustomResourceDefinition"][""]["applications.argoproj.io"]
	some field, fix in {"project": "name an AppProject, such as default", "destination": "name a cluster"}
	object.get(input.spec, field, null) == null
}

_problems contains _problem(["spec"], "it has no source", "add spec.source or spec.sources") if {
	application.sources == []
}

_problems contains _problem(["spec", "destination"], message, "give either server or name") if {
	is_object(input.spec.destination)
	given := [field | some field in ["server", "name"]; application.destination[field] != ""]
	message := {0: "the destination names no cluster", 2: "the destination has both a server and a name"}[count(given)]
}

_problems contains _problem(source.path, "the source has no path or chart", "for the top folder, write `path: .`") if {
	some source in application.sources
	every field in ["path", "chart", "ref"] {
		value.text(source.written, field) == ""
	}
}

_problems contains _problem(array.concat(source.path, ["path"]), "the path is absolute", "leave out the first /") if {
	some source in application.sources
	value.text(source.written, "chart") == ""
	startswith(value.text(source.written, "path"), "/")
}

_problems contains _problem(source.path, "the chart has no version", "set targetRevision") if {
	some source in application.sources
	value.text(source.written, "chart") != ""
	object.get(source.written, "targetRevision", "") in {"", null}
}

_problems contains _problem(source.path, message, "keep the options of one tool") if {
	some source in application.sources
	tools := [tool | some tool in ["helm", "kustomize", "directory", "plugin"]; _has_options(source.written[tool])]
	count(tools) > 1
	message := sprintf("the source has options for %s", [concat(" and ", tools)])
}

_problems contains _problem(path, sprintf("no source has `ref: %s`", [ref]), "add it to the source of this file") if {
	some source in application.sources
	some i, file in value.list(source.written.helm, "valueFiles")
	[[_, ref]] := regex.find_all_string_submatch_n(`^\$([\w-]+)/`, file, 1)
	not startswith(ref, "ARGOCD_")
	not ref in {other.written.ref | some other in application.sources}
	not source.written.helm.ignoreMissingValueFiles
	path := array.concat(source.path, ["helm", "valueFiles", i])
}

_problems contains _problem(["spec", "destination"], message, "set the destination's namespace") if {
	labels := {reference.label(found) |
		some found in delivery.objects
		found.namespace == ""
		scope.is_namespaced(found.kind)
	}
	labels != set()
	message := sprintf("nothing gives a namespace to %s", [words.some_of(labels)])
}

# Argo CD drops a tool's options if all of them are empty.
_has_options(options) if {
	some option in options
	not option in {false, "", null, [], {}}
}

_problem(path, message, fix) := {"path": path, "message": message, "fix": fix}
