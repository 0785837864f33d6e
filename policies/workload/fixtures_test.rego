package statute.workload.fixtures_test

complete := {"complete": true}

# METADATA
# description: An object of namespace shop.
namespaced(api_version, kind, name, rest) := object.union(
	{"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": "shop"}},
	rest,
)

global(api_version, kind, name, rest) := object.union(
	{"apiVersion": api_version, "kind": kind, "metadata": {"name": name}},
	rest,
)

# METADATA
# description: The Deployment shop/cart, with more fields for its container and for its Pod's spec.
deployment(container, spec) := namespaced("apps/v1", "Deployment", "cart", {"spec": {
	"selector": {"matchLabels": {"app": "cart"}},
	"template": {
		"metadata": {"labels": {"app": "cart"}},
		"spec": object.union({"containers": [object.union(_container, container)]}, spec),
	},
}})

_container := {"name": "main", "image": "cart:1", "ports": [{"name": "web", "containerPort": 8080}]}

cart := deployment({}, {})

# METADATA
# description: The same, reading one key of a Secret.
reading(secret, key) := deployment(
	{"env": [{"name": "A", "valueFrom": {"secretKeyRef": {"name": secret, "key": key}}}]},
	{},
)

service(spec) := namespaced("v1", "Service", "cart", {"spec": object.union(
	{"selector": {"app": "cart"}, "ports": [{"name": "http", "port": 80, "targetPort": "web"}]},
	spec,
)})

ingress(name, port, spec) := namespaced("networking.k8s.io/v1", "Ingress", name, {"spec": object.union(
	{"rules": [{"host": "shop.example", "http": {"paths": [{
		"path": "/", "pathType": "Prefix",
		"backend": {"service": {"name": "cart", "port": port}},
	}]}}]},
	spec,
)})

annotated(obj, annotations) := object.union(obj, {"metadata": {"annotations": annotations}})

external_secret(spec) := namespaced("external-secrets.io/v1", "ExternalSecret", "db", {"spec": spec})

autoscaler(spec) := namespaced("autoscaling/v2", "HorizontalPodAutoscaler", "cart", {"spec": object.union(
	{"maxReplicas": 3, "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "cart"}},
	spec,
)})
