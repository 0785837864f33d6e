# METADATA
# description: Objects that come to exist although no file holds them.
package statute.core.makers

# METADATA
# description: |
#   For each kind of resource, the objects that its operator creates. The parameter `core.makers`
#   takes rows of the same form, which docs/guides/workload.md describes.
table := {
	"acid.zalan.do/postgresql": [
		{"kind": "/Service", "names": ["{name}", "{name}-repl", "{name}-pooler", "{name}-pooler-repl"]},
		{"kind": "/Secret", "names": [_zalando("postgres"), _zalando("standby")], "keys": ["password", "username"]},
		{"kind": "/Secret", "each": "spec.users", "names": [_zalando("{key}")], "keys": ["password", "username"]},
	],
	"bitnami.com/SealedSecret": [{
		"kind": "/Secret",
		"names": ["{name}", "{spec.template.metadata.name}"],
		"keysFrom": ["spec.encryptedData", "spec.template.data"],
	}],
	"cert-manager.io/Certificate": [{
		"kind": "/Secret",
		"names": ["{spec.secretName}"],
		"keys": _tls_keys,
		"moreKeysIf": ["spec.keystores", "spec.additionalOutputFormats"],
	}],
	"dragonflydb.io/Dragonfly": [{"kind": "/Service", "names": ["{spec.serviceSpec.name|name}"]}],
	"elasticsearch.k8s.elastic.co/Elasticsearch": [
		{"kind": "/Service", "names": ["{name}-es-http", "{name}-es-internal-http", "{name}-es-transport"]},
		{"kind": "/Secret", "names": ["{name}-es-elastic-user"], "keys": ["elastic"]},
		{"kind": "/Secret", "names": ["{name}-es-http-certs-public"]},
	],
	"external-secrets.io/ClusterExternalSecret": [{
		"kind": "/Secret",
		"names": ["{spec.externalSecretSpec.target.name|spec.externalSecretName|name}"],
		"everywhere": true,
	}],
	"external-secrets.io/ExternalSecret": [{
		"kind": "/Secret",
		"names": ["{spec.target.name|name}"],
		"keysFrom": ["spec.target.template.data", "spec.data.secretKey"],
		"moreKeysIf": ["spec.dataFrom", "spec.target.template.templateFrom"],
	}],
	"fluxcd.controlplane.io/FluxInstance": [{"kind": kind, "names": ["{spec.sync.name}"]} |
		some kind in [
			"kustomize.toolkit.fluxcd.io/Kustomization", "source.toolkit.fluxcd.io/Bucket",
			"source.toolkit.fluxcd.io/GitRepository", "source.toolkit.fluxcd.io/OCIRepository",
		]
	],
	"isindir.github.com/SopsSecret": [{"kind": "/Secret", "each": "spec.secretTemplates", "names": ["{item.name}"]}],
	"k8s.mariadb.com/MariaDB": [
		{"kind": "/Service", "names": ["{name}", "{name}-internal", "{name}-primary", "{name}-secondary"]},
		{"kind": "/Secret", "names": ["{name}-root", "{name}-password"]},
		{"kind": "/Secret", "if": "spec.passwordSecretKeyRef.generate", "names": ["{spec.passwordSecretKeyRef.name}"]},
	],
	"kafka.strimzi.io/Kafka": [
		{"kind": "/Service", "names": ["{name}-kafka-bootstrap", "{name}-kafka-brokers"]},
		{"kind": "/Secret", "names": ["{name}-cluster-ca-cert", "{name}-clients-ca-cert"]},
	],
	"kafka.strimzi.io/KafkaUser": [{"kind": "/Secret", "names": ["{name}"]}],
	"monitoring.coreos.com/Alertmanager": [{"kind": "/Service", "names": ["alertmanager-operated"]}],
	"monitoring.coreos.com/Prometheus": [{"kind": "/Service", "names": ["prometheus-operated"]}],
	"networking.k8s.io/Ingress": [{
		"kind": "/Secret",
		"annotated": ["cert-manager.io/cluster-issuer", "cert-manager.io/issuer", "kubernetes.io/tls-acme"],
		"each": "spec.tls",
		"if": "item.hosts",
		"names": ["{item.secretName}"],
		"keys": _tls_keys,
	}],
	"objectbucket.io/ObjectBucketClaim": [
		{"kind": "/ConfigMap", "names": ["{name}"]},
		{"kind": "/Secret", "names": ["{name}"]},
	],
	"onepassword.com/OnePasswordItem": [{"kind": "/Secret", "names": ["{name}"]}],
	"postgres-operator.crunchydata.com/PostgresCluster": [
		{"kind": "/Service", "names": ["{name}-ha", "{name}-pgbouncer", "{name}-primary", "{name}-replicas"]},
		{"kind": "/Secret", "names": ["{name}-cluster-cert", "{name}-pguser-{name}"]},
		{"kind": "/Secret", "each": "spec.users", "names": ["{name}-pguser-{item.name}"]},
	],
	"postgresql.cnpg.io/Cluster": [
		{"kind": "/Service", "names": ["{name}-r", "{name}-ro", "{name}-rw"]},
		{"kind": "/Secret", "names": ["{name}-ca", "{name}-replication", "{name}-server"]},
		{"kind": "/Secret", "names": ["{name}-app", "{name}-superuser"], "keys": [
			"dbname", "fqdn-jdbc-uri", "fqdn-uri", "host", "jdbc-uri",
			"password", "pgpass", "port", "uri", "user", "username",
		]},
		{"kind": "/ServiceAccount", "names": ["{name}"]},
	],
	"postgresql.cnpg.io/Pooler": [{"kind": "/Service", "names": ["{name}"]}],
	"rabbitmq.com/RabbitmqCluster": [
		{"kind": "/Service", "names": ["{name}", "{name}-nodes"]},
		{"kind": "/Secret", "names": ["{name}-default-user"]},
	],
	"secrets-store.csi.x-k8s.io/SecretProviderClass": [{
		"kind": "/Secret",
		"each": "spec.secretObjects",
		"names": ["{item.secretName}"],
		"keysFrom": ["item.data.key"],
	}],
	"secrets.hashicorp.com/VaultDynamicSecret": [{"kind": "/Secret", "names": ["{spec.destination.name}"]}],
	"secrets.hashicorp.com/VaultStaticSecret": [{"kind": "/Secret", "names": ["{spec.destination.name}"]}],
	"trust.cert-manager.io/Bundle": [
		{"kind": "/ConfigMap", "if": "spec.target.configMap", "names": ["{name}"], "everywhere": true},
		{"kind": "/Secret", "if": "spec.target.secret", "names": ["{name}"], "everywhere": true},
	],
}

_tls_keys := ["ca.crt", "tls.crt", "tls.key"]

_zalando(user) := concat("", [user, ".{name}.credentials.postgresql.acid.zalan.do"])

# METADATA
# description: The kinds whose resources usually have the name of the Secret that they make.
named_as_their_secret := {
	"bitnami.com/SealedSecret",
	"cert-manager.io/Certificate",
	"external-secrets.io/ExternalSecret",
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
	"rbac.authorization.k8s.io/ClusterRole//admin",
	"rbac.authorization.k8s.io/ClusterRole//cluster-admin",
	"rbac.authorization.k8s.io/ClusterRole//edit",
	"rbac.authorization.k8s.io/ClusterRole//view",
	"rbac.authorization.k8s.io/Role/kube-system/extension-apiserver-authentication-reader",
	"scheduling.k8s.io/PriorityClass//system-cluster-critical",
	"scheduling.k8s.io/PriorityClass//system-node-critical",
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
