# METADATA
# description: Whether the tool that delivers the subject avoids updating it.
package statute.input.model.replacing

import data.statute.lib.origins
import data.statute.lib.value

_marks := object.union(value.map(input.metadata, "labels"), value.map(input.metadata, "annotations"))

# METADATA
# description: It deletes the object and makes it anew, or leaves the one that is there alone.
# scope: document
is_not_updated if {
	some key, choices in {
		"kustomize.toolkit.fluxcd.io/force": {"enabled"},
		"kustomize.toolkit.fluxcd.io/reconcile": {"disabled"},
		"kustomize.toolkit.fluxcd.io/ssa": {"ifnotpresent", "ignore"},
	}
	lower(value.text(_marks, key)) in choices
}

is_not_updated if {
	some key in ["helm.sh/hook", "argocd.argoproj.io/hook"]
	value.text(_marks, key) != ""
}

is_not_updated if contains(value.text(_marks, "argocd.argoproj.io/sync-options"), "Replace=true")

is_not_updated if {
	some deliverer in _deliverers
	deliverer.kind == "Kustomization"
	deliverer.spec.force == true
}

is_not_updated if {
	some deliverer in _deliverers
	"Replace=true" in deliverer.spec.syncPolicy.syncOptions
}

_deliverers := [data.objects[concat("/", [group, kind])][namespace][name] |
	some id in origins.own.deployed_by
	[group, kind, namespace, name] := split(id, "/")
]

# METADATA
# description: How to have the object replaced, with the tool that delivers it.
# scope: document
default advice := "delete the object before you apply this"

advice := "add the annotation kustomize.toolkit.fluxcd.io/force: enabled" if {
	_deliverers[0].kind == "Kustomization"
} else := "add the annotation argocd.argoproj.io/sync-options: Force=true,Replace=true" if {
	_deliverers[0].kind == "Application"
}
