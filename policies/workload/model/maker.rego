# METADATA
# description: What the subject needs in order to make a Secret.
package statute.workload.model.maker

import data.statute.core.reference
import data.statute.lib.value
import data.statute.workload.model.dependency
import data.statute.workload.model.subject

issuers contains _reference(kind, input.spec.issuerRef.name, ["spec", "issuerRef", "name"], _no_certificate) if {
	data.subject.kind == "cert-manager.io/Certificate"
	value.text(input.spec.issuerRef, "group") in {"", "cert-manager.io"}
	kind := _issuer_kinds[value.text(input.spec.issuerRef, "kind")]
}

issuers contains _reference(kind, name, ["metadata", "annotations", annotation], _no_certificate) if {
	data.subject.kind in {"gateway.networking.k8s.io/Gateway", "networking.k8s.io/Ingress"}
	value.text(input.metadata.annotations, "cert-manager.io/issuer-group") in {"", "cert-manager.io"}
	some annotation, name in input.metadata.annotations
	kind := _annotated_kind(annotation)
}

_annotated_kind("cert-manager.io/cluster-issuer") := _issuer_kinds.ClusterIssuer

_annotated_kind("cert-manager.io/issuer") := _issuer_kinds[written] if {
	written := value.text(input.metadata.annotations, "cert-manager.io/issuer-kind")
}

stores contains _reference(kind, input.spec.secretStoreRef.name, ["spec", "secretStoreRef", "name"], effect) if {
	data.subject.kind == "external-secrets.io/ExternalSecret"
	kind := _store_kinds[value.text(input.spec.secretStoreRef, "kind")]
	effect := "the Secret is never made"
}

# METADATA
# description: As dependency.findings, but an issuer or store of the other scope is evidence of a mistake.
findings(references) := dependency.findings({ref | some ref in references; not _in_other_scope(ref)}) | {finding |
	some ref in references
	meant := _in_other_scope(ref)
	finding := {
		"path": ref.path,
		"message": sprintf("there is no %s, so %s", [reference.label(ref.target), ref.effect]),
		"fix": sprintf("there is a %s: refer to that kind", [reference.label(meant)]),
		"related": [object.union(ref.target, {"missing": true}), meant],
		"curable": true,
	}
}

assumptions := dependency.assumptions({ref | some ref in (issuers | stores); not _in_other_scope(ref)})

_in_other_scope(ref) := other if {
	reference.absent(ref.target)
	some kinds in [_issuer_kinds, _store_kinds]
	ref.target.kind in kinds
	some kind in kinds
	other := _target(kind, ref.target.name)
	reference.resolve(other)
}

_reference(kind, name, path, effect) := {"target": _target(kind, name), "path": path, "effect": effect}

_target(kind, name) := subject.global(kind, name) if {
	contains(kind, "/Cluster")
} else := subject.beside(kind, name)

_no_certificate := "the certificate is never issued"

_issuer_kinds := {
	"": "cert-manager.io/Issuer",
	"Issuer": "cert-manager.io/Issuer",
	"ClusterIssuer": "cert-manager.io/ClusterIssuer",
}

_store_kinds := {
	"": "external-secrets.io/SecretStore",
	"SecretStore": "external-secrets.io/SecretStore",
	"ClusterSecretStore": "external-secrets.io/ClusterSecretStore",
}
