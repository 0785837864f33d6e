# METADATA
# description: Whether a kind has a namespace. For a custom kind that is not known, neither answer holds.
package statute.core.scope

import data.statute.input as intake

# METADATA
# description: Whether a GROUP/Kind is known to have a namespace.
is_namespaced(kind) if _of(kind) == "Namespaced"

# METADATA
# description: Whether it is known to have none.
is_cluster_wide(kind) if _of(kind) == "Cluster"

_of(kind) := "Cluster" if {
	[kind, "Cluster"] in _defined
} else := "Namespaced" if {
	[kind, "Namespaced"] in _defined
} else := _usual(kind)

_usual(kind) := "Cluster" if {
	_matches(intake.cluster_scoped, kind)
} else := "Namespaced" if {
	_matches(_namespaced, kind)
} else := "unknown"

_matches(patterns, kind) if {
	some pattern in patterns
	glob.match(pattern, ["/"], kind)
}

# As one value it is worked out once, and not at each lookup.
# regal ignore:prefer-set-or-object-rule
_defined := {[concat("/", [crd.spec.group, crd.spec.names.kind]), crd.spec.scope] |
	some crd in data.objects["apiextensions.k8s.io/CustomResourceDefinition"][""]
}

# The groups whose kinds all have a namespace, but for those in `cluster_scoped`, and single kinds of other groups.
_namespaced := [
	"/*", "{apps,autoscaling,batch,policy}/*",
	"{autoscaling,coordination,discovery,networking,rbac.authorization,snapshot.storage}.k8s.io/*",
	"{gateway.networking.k8s.io,gateway.envoyproxy.io,traefik.io}/*", "*.istio.io/*",
	"*.toolkit.fluxcd.io/*", "{source.extensions.fluxcd.io,fluxcd.controlplane.io,argoproj.io}/*",
	"{bitnami.com,cert-manager.io,external-secrets.io,keda.sh}/*",
	"{grafana.integreatly.org,k8s.cni.cncf.io,metallb.io,monitoring.coreos.com,volsync.backube}/*",
	"cilium.io/CiliumNetworkPolicy", "kyverno.io/Policy",
	"postgresql.cnpg.io/{Backup,Cluster,Database,Pooler,ScheduledBackup}",
]
