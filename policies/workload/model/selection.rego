# METADATA
# description: Labels that select no workload, and the evidence that this is a mistake.
package statute.workload.model.selection

import data.statute.core.creator
import data.statute.core.near_miss
import data.statute.core.pods
import data.statute.core.reference
import data.statute.lib.kube
import data.statute.workload.model.subject

# METADATA
# description: The workloads of the subject's namespace whose Pods may come to have some labels.
selected(labels) := pods.selected(data.subject.namespace, in_templates(labels))

# METADATA
# description: Those of some labels that a pod template would have.
in_templates(labels) := {name: label | some name, label in labels; label != null; not _is_added_later(name)}

# Controllers, and applications that elect a leader, put these on running Pods.
_is_added_later(name) if {
	regex.match(
		concat("|", [
			`^(batch|statefulset|apps)\.kubernetes\.io/`, `(pod-template|controller-revision)-hash$`,
			`^(job-name|controller-uid|deployment|deploymentconfig)$`,
			`(?i)(^|[-./])(active|leader|primary|(is)?master|(instance)?role)$`,
		]),
		name,
	)
}

# METADATA
# description: Labels for people, as `kubectl get -l` takes them.
text(labels) := concat(",", {sprintf("%s=%v", [name, label]) | some name, label in labels})

# METADATA
# description: |
#   The `path`, `fix` and evidence of a finding on labels, written at a path, that select nothing.
#   Undefined if they select something, or if Pods that are not in the input may well have them.
unmatched(labels, path) := object.union({"path": path, "compared": labels}, verdict) if {
	in_templates(labels) != {}
	selected(labels) == []
	not creator.failed_build(subject.beside("/Pod", data.subject.name))
	verdict := _verdict(in_templates(labels), path)
}

_verdict(labels, path) := {"fix": min(_left_out)} if {
	_left_out != set()
} else := _mistaken(labels, path) if {
	not _may_be_created(labels)
	_mistaken(labels, path)
} else := {"fix": _correct_it} if {
	data.params.complete
	pods.any_in(data.subject.namespace)
	not _may_be_created(labels)
} else := {"unverified": "not-in-input", "fix": concat("", [_correct_it, "; or pass that with --inventory"])} if {
	pods.any_in(data.subject.namespace)
	not subject.observed
	not _may_be_created(labels)
	not creator.anywhere(subject.beside("/Pod", data.subject.name))
}

_correct_it := "make it equal the labels of a workload's pod template"

_controllers := ["apps/Deployment", "apps/StatefulSet", "apps/DaemonSet", "argoproj.io/Rollout"]

_left_out contains sprintf("this change removes %s: keep it, or remove this too", [reference.label(target)]) if {
	some kind in _controllers
	target := subject.beside(kind, data.subject.name)
	data.facts["diff.removed"][reference.id(target)]
}

_left_out contains sprintf("%s is in %s, which nothing deploys: list that file in a kustomization", [label, file]) if {
	some kind in _controllers
	target := subject.beside(kind, data.subject.name)
	not reference.resolve(target)
	some namespace in {target.namespace, ""}
	file := data.facts["source.undeployed"][kube.id(kind, namespace, target.name)][_].file
	label := reference.label(target)
}

# The control plane's Pods are in no repository.
_may_be_created(labels) if {
	data.subject.namespace == "kube-system"
} else if {
	some name in ({data.subject.name} | {label | some label in labels; is_string(label)})
	creator.nearby(subject.beside("/Pod", name))
}

# One label is a typo of a workload's, or differs from that of the workload which has the subject's own name.
_mistaken(labels, path) := {
	"path": array.concat(path, [name]),
	"fix": sprintf("did you mean %s: %v, as %s has?", [name, meant, reference.label(workload)]),
	"related": [workload],
	"compared": [labels, meant],
} if {
	[name, meant, workload] := min({[name, candidate.labels[name], reference.related(candidate)] |
		some name, written in labels
		others := object.remove(labels, [name])
		some candidate in _candidates(others, written)
		object.filter(candidate.labels, others) == others
		_is_meant(candidate, written, candidate.labels[name])
	})
}

_candidates(others, written) := array.concat(array.slice(selected(others), 0, 20), [candidate |
	some kind in _controllers
	some name in ({data.subject.name} | {near | near := near_miss.name(subject.beside(kind, written), [])})
	target := subject.beside(kind, name)
	candidate := object.union(target, {"labels": kube.labels(pods.template(reference.resolve(target)))})
])

_is_meant(candidate, written, label) if {
	candidate.name == data.subject.name
} else if {
	near_miss.is_typo(written, label, near_miss.words(data.subject.name))
}
