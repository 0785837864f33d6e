# METADATA
# description: A Kustomization or HelmRelease by itself, before what it waits on is counted.
package statute.flux.model.node

import data.statute.core.reference
import data.statute.flux.model.dangling
import data.statute.flux.model.delivery
import data.statute.flux.model.namespaces
import data.statute.flux.model.references
import data.statute.flux.model.reported
import data.statute.lib.kube
import data.statute.lib.value

# The order in which each controller takes its steps.
_steps := {
	"kustomize.toolkit.fluxcd.io/Kustomization": ["source", "dependency", "path", "variables", "build", "apply", "health"],
	"helm.toolkit.fluxcd.io/HelmRelease": ["dependency", "source", "path", "values", "build", "apply"],
}

# The reason that it gives when a step fails.
_reasons := {
	"kustomize.toolkit.fluxcd.io/Kustomization": {
		"source": "ArtifactFailed", "dependency": "DependencyNotReady", "path": "ArtifactFailed",
		"variables": "BuildFailed", "build": "BuildFailed", "apply": "ReconciliationFailed", "health": "HealthCheckFailed",
	},
	"helm.toolkit.fluxcd.io/HelmRelease": {
		"dependency": "DependencyNotReady", "source": "ArtifactFailed", "path": "SourceNotReady",
		"values": "ValuesError", "build": "InstallFailed", "apply": "InstallFailed",
	},
}

is_node if _steps[data.subject.kind]

# METADATA
# description: |
#   Of some faults, each with a `step`, the one that the controller meets first. One that is certain
#   goes first.
first(candidates) := object.union(fault, {"reason": _reason(fault)}) if {
	[_, _, fault] := min({[candidate.certain == false, i, candidate] |
		some candidate in candidates
		some i, step in _steps[data.subject.kind]
		candidate.step == step
	})
}

# A release's own HelmChart stands between it and a source that it names under `chart`.
_reason(fault) := "SourceNotReady" if {
	fault.step == "source"
	input.spec.chart
} else := _reasons[data.subject.kind][fault.step]

faults contains _fault(entry.role, entry.finding.message, _is_certain(entry.finding)) if some entry in dangling.entries

faults contains _fault("source", sprintf("%s has an invalid URL", [reference.label(target)]), true) if {
	some target in references.invalid_sources
}

faults contains _fault("path", sprintf("the path %s does not exist", [value.text(delivery.outcome, "path")]), true) if {
	delivery.outcome.state == "no-path"
}

faults contains _fault("build", "the build fails", true) if delivery.outcome.state == "failed"

faults contains _fault("build", "a variable is not defined", true) if {
	data.params.flux.strictSubstitutions
	delivery.blanked != set()
}

faults contains _fault("apply", sprintf("%s has no namespace", [label]), true) if {
	label := min({unplaced_label(target) | some target in delivery.without_namespace})
}

faults contains _fault("apply", sprintf("%s is still encrypted", [label]), true) if {
	label := min({reference.label(secret) | some secret in delivery.left_encrypted})
}

faults contains _fault("apply", finding.message, true) if some finding in namespaces.absent

_fault(step, message, certain) := {"step": step, "message": message, "certain": certain}

_is_certain(finding) := false if {
	finding.unverified
} else := false if {
	contains(json.marshal(finding.related), "${")
} else := true

# METADATA
# description: An object for people, without the namespace that was only assumed for it.
unplaced_label(target) := concat(" ", [reference.short_kind(target.kind), kube.as_written(target.name)])

# METADATA
# description: |
#   The Kustomizations and HelmReleases that must be Ready before the subject is, each with the `step`
#   that waits and the `path` that says so. A readyExpr takes the place of that condition.
# scope: document
waits contains {"id": reference.id(ref.target), "step": ref.role, "path": ref.path} if {
	some ref in references.entries
	_steps[ref.target.kind]
	reference.resolve(ref.target)
	value.text(ref.written, "readyExpr") == ""
	[ref.role, reference.id(ref.target)] != ["health", data.subject.id]
	not _has_own_health_check(ref.role, ref.target.kind)
}

waits contains {"id": id, "step": "health", "path": ["spec", "wait"]} if {
	references.waits_for_all
	not delivery.to_another_cluster
	some id in delivery.objects
	id != data.subject.id
	kind := reference.from_id(id).kind
	_steps[kind]
	not _has_own_health_check("health", kind)
}

_has_own_health_check("health", kind) if {
	some expression in input.spec.healthCheckExprs
	kube.kind_of(expression) == kind
}

# METADATA
# scope: document
# description: The subject's own state, which is `failing`, `unknown` or `fine`.
default state := "unknown"

state := "failing" if {
	not delivery.suspended
	first(faults).certain
} else := "failing" if {
	reported.ready.status == "False"
	not reported.ready.reason == "DependencyNotReady"
} else := "fine" if {
	faults == set()
	_was_checked
}

_was_checked if reported.observed

_was_checked if {
	delivery.rendered
	not delivery.suspended
}

# METADATA
# description: Whether what it waits on has a say in the subject's readiness.
# scope: document
default is_held := true

is_held := false if reported.outweighs({})
