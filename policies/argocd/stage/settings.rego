# METADATA
# description: Publishes where each AppProject is, and what may permit more than a project itself does.
package statute.argocd.stage.settings

import data.statute.core.reference

facts contains {"index": "argocd.projects", "key": data.subject.name, "value": data.subject.namespace} if {
	data.subject.kind == "argoproj.io/AppProject"
}

facts contains {"index": "argocd.grants", "key": data.subject.namespace, "value": {"what": what, "by": by}} if {
	_granted != set()
	by := reference.label(data.subject)
	some what in _granted
}

_granted contains "all" if {
	input.metadata.name == "argocd-cm"
	input.data.globalProjects
}

_granted contains what if {
	what := input.metadata.labels["argocd.argoproj.io/secret-type"]
	some field in ["data", "stringData"]
	input[field].project
}
