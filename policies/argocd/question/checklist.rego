# METADATA
# description: The order in which Argo CD works through an Application or ApplicationSet, for `statute explain`.
package statute.argocd.question.checklist

import data.statute.lib.value

answer := [_written(step) | some step in _steps[input.kind]]

# Each step has its title and rules, and may name what must hold for the input to verify it.
_steps := {
	"argoproj.io/Application": [
		["Its spec is valid", ["argocd/invalid-spec"], ""],
		["Its project exists", ["argocd/project-not-found"], ""],
		[
			"The project permits its repository and destination",
			["argocd/repository-not-permitted", "argocd/destination-not-permitted"], "project",
		],
		["Its path exists and builds", ["argocd/path-not-found", "input/build-failed"], "rendered"],
		["Its objects can be applied", ["argocd/kind-not-permitted", "argocd/namespace-not-found"], "rendered"],
		["No other Application owns them", ["argocd/two-owners"], "rendered"],
		["The cluster reports it Healthy", _reported, "observed"],
	],
	"argoproj.io/ApplicationSet": [
		["Its generators and template expand", ["argocd/template-failed", "argocd/no-applications"], "rendered"],
		["Each Application has a name of its own", ["argocd/duplicate-name", "argocd/two-owners"], "rendered"],
		["The cluster reports it up to date", _reported, "observed"],
	],
}

_reported := ["readiness/failed", "readiness/in-progress", "readiness/terminating", "readiness/unknown"]

_written([title, rules, needed]) := object.union(
	{"title": title, "checks": [{"on": input.id, "rules": rules}]},
	{key: said | note := _unsettled[needed]; some key, said in {"unknown": true, "note": note}},
)

default _outcome := {}

_outcome := found if {
	id := input.id
	found := data.facts["source.deliveries"][id][0]
}

_unsettled["rendered"] := object.get(_outcome, "error", "it was not rendered") if not _outcome.state == "rendered"

_unsettled["observed"] := "it was not read from a cluster" if not data.facts.observed[input.id]

_unsettled["project"] := "its project is not in the input" if {
	name := value.text(data.objects[input.kind][input.namespace][input.name].spec, "project")
	not data.facts["argocd.projects"][name]
}
