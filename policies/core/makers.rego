# METADATA
# description: Objects that come to exist although no file holds them.
package statute.core.makers

# METADATA
# description: |
#   For each kind of resource, the objects that its operator creates in the same namespace. An object's
#   name is the text at `name_at`. Failing that, if the row has a `suffix`, it is the resource's own with that added.
table := {
	"bitnami.com/SealedSecret": [{"kind": "/Secret", "name_at": ["spec", "template", "metadata", "name"], "suffix": ""}],
	"cert-manager.io/Certificate": [{"kind": "/Secret", "name_at": ["spec", "secretName"]}],
	"external-secrets.io/ExternalSecret": [{"kind": "/Secret", "name_at": ["spec", "target", "name"], "suffix": ""}],
}

# METADATA
# description: What Kubernetes, Argo CD and Flux create by themselves, as KIND/NAMESPACE/NAME. `*` is any namespace.
built_in := {
	"/ConfigMap/*/kube-root-ca.crt",
	"/Namespace//default",
	"/Namespace//kube-node-lease",
	"/Namespace//kube-public",
	"/Namespace//kube-system",
	"/Service/default/kubernetes",
	"/ServiceAccount/*/default",
	"argoproj.io/AppProject/*/default",
	"source.toolkit.fluxcd.io/GitRepository/flux-system/flux-system",
}

# METADATA
# description: |
#   Kinds whose controllers create nothing that another object would name, beyond what
#   `table` says. Any other custom resource may create objects that are named after it.
inert := [
	"*.k8s.io/*", "*.x-k8s.io/*",
	"*.istio.io/*", "cilium.io/*", "gateway.envoyproxy.io/*", "traefik.io/*", "traefik.containo.us/*",
	"{image,kustomize,notification,source}.toolkit.fluxcd.io/*",
	"argoproj.io/{AppProject,Rollout}", "fleet.cattle.io/*",
	"bitnami.com/*", "cert-manager.io/*", "external-secrets.io/*",
	"keda.sh/*", "kyverno.io/*",
	"grafana.integreatly.org/Grafana?*",
	"monitoring.coreos.com/{AlertmanagerConfig,PodMonitor,Probe,PrometheusRule,ScrapeConfig,ServiceMonitor}",
]
