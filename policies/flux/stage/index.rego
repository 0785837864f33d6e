# METADATA
# description: Publishes what each object names and creates, for the checks on others.
package statute.flux.stage.index

import data.statute.core.reference
import data.statute.flux.model.delivery
import data.statute.flux.model.kinds
import data.statute.flux.model.namespaces
import data.statute.flux.model.references
import data.statute.flux.model.reported
import data.statute.lib.kube

facts contains {"index": "flux.referrers", "key": reference.id(ref.target), "value": data.subject.id} if {
	not data.subject.inventory
	not reported.observed
	some ref in references.entries
	ref.role != "health"
	not reference.resolve(ref.target)
}

# Once something uses it, a reference to that name in another namespace has lost its namespace.
facts contains {"index": "core.generated_namesakes", "key": key, "value": place} if {
	some ref in references.entries
	kinds.is_bootstrapped(ref.target)
	key := concat("/", [ref.target.kind, ref.target.name])
	place := {"namespace": ref.target.namespace, "assumed": ref.target.assumed}
}

facts contains {"index": "flux.invalid_sources", "key": data.subject.id, "value": reference.id(target)} if {
	some target in references.invalid_sources
}

facts contains {"index": "flux.namespaces", "key": namespace, "value": data.subject.id} if {
	some namespace in namespaces.created
}

facts contains {"index": "flux.without_namespace", "key": reference.id(target), "value": data.subject.id} if {
	some target in delivery.without_namespace
}

facts contains {"index": "flux.artifacts", "key": id, "value": data.subject.id} if {
	data.subject.kind == "source.extensions.fluxcd.io/ArtifactGenerator"
	some artifact in input.spec.artifacts
	id := kube.id("source.toolkit.fluxcd.io/ExternalArtifact", data.subject.namespace, artifact.name)
}

facts contains {"index": "flux.blanked", "key": concat(" ", [variable.by, variable.name]), "value": id} if {
	some [id, variable] in delivery.blanked
}
