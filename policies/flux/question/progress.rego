# METADATA
# description: For `statute wait`, the source and the dependencies that may hold up a Kustomization or release.
package statute.flux.question.progress

import data.statute.lib.kube

answer := {"causes": sort(_sources | _dependencies)} if contains(input.kind, ".fluxcd.io/")

_spec := data.objects[input.kind][input.namespace][input.name].spec

_sources contains _id(concat("/", ["source.toolkit.fluxcd.io", ref.kind]), ref) if {
	some path in [["sourceRef"], ["chartRef"], ["chart", "spec", "sourceRef"]]
	ref := object.get(_spec, path, {})
}

_dependencies contains _id(input.kind, ref) if some ref in _spec.dependsOn

_id(kind, ref) := kube.id(kind, object.get(ref, "namespace", input.namespace), ref.name)
