# METADATA
# description: |
#   What the subject refers to. Each reference has a `role`, a `target` and the `path` of the name.
#   Flux follows these kinds by name alone, whatever API version or group is written.
package statute.flux.model.references

import data.statute.core.reference
import data.statute.core.scope
import data.statute.flux.model.delivery
import data.statute.flux.model.kinds
import data.statute.flux.model.url
import data.statute.lib.kube
import data.statute.lib.value

# For each kind: the field, the role of what it names, and the kind that it names if it does not say.
_single := {
	"kustomize.toolkit.fluxcd.io/Kustomization": [[["spec", "sourceRef"], "source", ""]],
	"helm.toolkit.fluxcd.io/HelmRelease": [
		[["spec", "chartRef"], "source", ""],
		[["spec", "chart", "spec", "sourceRef"], "source", ""],
	],
	"source.toolkit.fluxcd.io/HelmChart": [[["spec", "sourceRef"], "source", ""]],
	"image.toolkit.fluxcd.io/ImagePolicy": [[["spec", "imageRepositoryRef"], "source", "ImageRepository"]],
	"image.toolkit.fluxcd.io/ImageUpdateAutomation": [[["spec", "sourceRef"], "source", "GitRepository"]],
	"notification.toolkit.fluxcd.io/Alert": [[["spec", "providerRef"], "provider", "Provider"]],
}

# The same for fields that hold a list.
_lists := {
	"kustomize.toolkit.fluxcd.io/Kustomization": [
		[["spec", "dependsOn"], "dependency", "Kustomization"],
		[["spec", "postBuild", "substituteFrom"], "variables", ""],
	],
	"helm.toolkit.fluxcd.io/HelmRelease": [
		[["spec", "dependsOn"], "dependency", "HelmRelease"],
		[["spec", "valuesFrom"], "values", ""],
	],
	"source.extensions.fluxcd.io/ArtifactGenerator": [[["spec", "sources"], "source", ""]],
}

_groups := {
	"Bucket": "source.toolkit.fluxcd.io",
	"ConfigMap": "",
	"ExternalArtifact": "source.toolkit.fluxcd.io",
	"GitRepository": "source.toolkit.fluxcd.io",
	"HelmChart": "source.toolkit.fluxcd.io",
	"HelmRelease": "helm.toolkit.fluxcd.io",
	"HelmRepository": "source.toolkit.fluxcd.io",
	"ImageRepository": "image.toolkit.fluxcd.io",
	"Kustomization": "kustomize.toolkit.fluxcd.io",
	"OCIRepository": "source.toolkit.fluxcd.io",
	"Provider": "notification.toolkit.fluxcd.io",
	"Secret": "",
}

entries contains _reference(object.get(input, path, null), path, role, usual) if {
	some [path, role, usual] in _single[data.subject.kind]
}

entries contains _reference(written, array.concat(path, [i]), role, usual) if {
	some [path, role, usual] in _lists[data.subject.kind]
	list := object.get(input, path, null)
	is_array(list)
	some i, written in list
	value.text(written, "name") != ""
	object.get(written, "optional", false) != true
}

# `wait` takes the place of healthChecks, and a health check gets no namespace by default.
entries contains {"role": "health", "path": path, "target": target, "written": written} if {
	data.subject.kind == kinds.kustomization
	not waits_for_all
	not delivery.to_another_cluster
	some i, written in value.list(input.spec, "healthChecks")
	value.text(written, "name") != ""

	path := ["spec", "healthChecks", i, "name"]
	kind := concat("/", [kube.group(_or(value.text(written, "apiVersion"), "apps/v1")), written.kind])
	target := {"kind": kind, "namespace": _checked_namespace(written, kind), "name": written.name}
}

invalid_sources contains ref.target if {
	some ref in entries
	ref.role == "source"
	url.problem(reference.resolve(ref.target))
}

waits_for_all if input.spec.wait == true

_reference(written, path, role, usual) := found if {
	value.text(written, "name") != ""
	kind := _or(usual, value.text(written, "kind"))
	ref := object.union(object.filter(written, ["name", "namespace"]), {"group": _groups[kind], "kind": kind})
	found := {
		"role": role,
		"path": array.concat(path, ["name"]),
		"target": reference.target(ref, {"metadata": _home}, "/"),
		"written": written,
	}
}

_home := {"namespace": data.subject.namespace, "namespaceAssumed": _is_assumed}

# It reads only this one field, and not the whole metadata, so that objects can share its value.
default _is_assumed := false

_is_assumed if input.metadata.namespaceAssumed

_checked_namespace(written, kind) := "" if {
	scope.is_cluster_wide(kind)
} else := value.text(written, "namespace")

_or(text, otherwise) := text if {
	text != ""
} else := otherwise
