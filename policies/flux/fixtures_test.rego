package statute.flux.fixtures_test

source := {
	"apiVersion": "source.toolkit.fluxcd.io/v1", "kind": "GitRepository",
	"metadata": {"name": "platform", "namespace": "flux-system"},
}

kustomization(name, spec) := {
	"apiVersion": "kustomize.toolkit.fluxcd.io/v1", "kind": "Kustomization",
	"metadata": {"name": name, "namespace": "flux-system"},
	"spec": object.union({"sourceRef": {"kind": "GitRepository", "name": "platform"}}, spec),
}

release(name, spec) := {
	"apiVersion": "helm.toolkit.fluxcd.io/v2", "kind": "HelmRelease",
	"metadata": {"name": name, "namespace": "flux-system"},
	"spec": object.union({"chart": {"spec": {"sourceRef": {"kind": "GitRepository", "name": "platform"}}}}, spec),
}

config(name, values) := {
	"apiVersion": "v1", "kind": "ConfigMap",
	"metadata": {"name": name, "namespace": "flux-system"}, "data": values,
}

after(names) := {"dependsOn": [{"name": name} | some name in names]}

reporting(resource, status, reason) := object.union(resource, {
	"metadata": {"generation": 1},
	"status": {"observedGeneration": 1, "conditions": [{"type": "Ready", "status": status, "reason": reason}]},
})

id(name) := concat("/", ["kustomize.toolkit.fluxcd.io/Kustomization/flux-system", name])

# The options of a run in which Kustomizations, by name, were followed with these outcomes.
followed(outcomes) := {"facts": {"source.deliveries": {id(name): [object.union({"state": "rendered"}, outcome)] |
	some name, outcome in outcomes
}}}
