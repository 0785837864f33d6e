# METADATA
# description: Objects that have the name of a missing one, but another namespace or kind.
package statute.core.namesake

import data.statute.core.pods
import data.statute.core.reference
import data.statute.core.workloads

# METADATA
# description: |
#   The first object of the target's kind and name in another namespace. It is `assumed` if its own namespace
#   was, and `common` if the name is of the sort that each namespace has for itself, and so shows no mistake.
elsewhere(target) := object.union(found, {"assumed": first.assumed, "common": _is_common(found, namespaces)}) if {
	key := concat("/", [target.kind, target.name])
	places := [place |
		some index in ["core.namesakes", "core.generated_namesakes"]
		some place in array.slice(data.facts[index][key], 0, 2)
		place.namespace != target.namespace
	]
	first := places[0]
	namespaces := {place.namespace | some place in places}
	found := {"kind": target.kind, "namespace": first.namespace, "name": target.name}
}

_is_common(found, namespaces) if {
	count(namespaces) > 1
} else if {
	some annotation, _ in reference.resolve(found).metadata.annotations
	strings.any_prefix_match(annotation, _replicators)
} else if {
	# A Pod can use only what is in its own namespace, so the other is likely there for other Pods.
	workloads.template_paths[data.subject.kind]
	pods.any_in(found.namespace)
} else := false

# Annotations with which an object asks to be copied to other namespaces.
_replicators := ["kubed.appscode.com/", "reflector.v1.k8s.emberstack.com/", "replicator.v1.mittwald.de/"]

# METADATA
# description: An object of the target's namespace and name, and of a kind that is easily taken for the target's.
kindred(target) := [found |
	some family in _families
	target.kind in family
	some kind in family
	found := {"kind": kind, "namespace": target.namespace, "name": target.name}
	reference.id(found) != data.subject.id
	reference.resolve(found)
][0]

# A ConfigMap and a Secret are not kindred: an application often has one of each under its own name.
_families := [
	{"helm.toolkit.fluxcd.io/HelmRelease", "kustomize.toolkit.fluxcd.io/Kustomization"},
	{
		"source.toolkit.fluxcd.io/Bucket", "source.toolkit.fluxcd.io/GitRepository",
		"source.toolkit.fluxcd.io/HelmChart", "source.toolkit.fluxcd.io/HelmRepository",
		"source.toolkit.fluxcd.io/OCIRepository",
	},
	{"apps/DaemonSet", "apps/Deployment", "apps/StatefulSet", "argoproj.io/Rollout"},
	{"/Service", "gateway.envoyproxy.io/Backend", "multicluster.x-k8s.io/ServiceImport"},
	{"gateway.networking.k8s.io/Gateway", "gateway.networking.k8s.io/ListenerSet"},
	{
		"gateway.networking.k8s.io/GRPCRoute", "gateway.networking.k8s.io/HTTPRoute",
		"gateway.networking.k8s.io/TCPRoute", "gateway.networking.k8s.io/TLSRoute",
		"gateway.networking.k8s.io/UDPRoute",
	},
]
