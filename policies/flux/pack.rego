# METADATA
# title: Flux
# description: Predicts whether Kustomizations and HelmReleases become Ready, and shows what waits on what.
package statute.flux

_deploying := ["helm.toolkit.fluxcd.io/HelmRelease", "kustomize.toolkit.fluxcd.io/Kustomization"]

needs := ["core"]

stages := [
	{"name": "index", "kinds": triggers, "ignores": _chart_values},
	{"name": "template", "kinds": ["fluxcd.controlplane.io/ResourceSet"]},
	{"name": "check", "needs": ["index", "template"], "kinds": triggers, "ignores": _chart_values},
	{"name": "graph", "needs": ["check"], "keys_of": "flux.nodes"},
	{"name": "ready", "needs": ["graph"], "kinds": _deploying, "ignores": _chart_values},
	{"name": "substitution", "needs": ["index"], "kinds": ["*/*"], "named_in": "source.variables"},
	{"name": "unsubstituted", "kinds": ["*/*"], "named_in": "source.unsubstituted"},
	{"name": "source", "kinds": ["source.toolkit.fluxcd.io/HelmRepository", "source.toolkit.fluxcd.io/OCIRepository"]},
]

# A release mostly differs from one cluster to the next in these alone.
_chart_values := ["spec", "values"]

parameters := {"strictSubstitutions": {
	"description": "Whether kustomize-controller fails a build that has an undefined variable, as it does from 1.9 on.",
	"type": "boolean",
	"default": false,
}}

triggers := array.concat(_deploying, [
	"image.toolkit.fluxcd.io/ImagePolicy",
	"image.toolkit.fluxcd.io/ImageUpdateAutomation",
	"notification.toolkit.fluxcd.io/Alert",
	"source.extensions.fluxcd.io/ArtifactGenerator",
	"source.toolkit.fluxcd.io/HelmChart",
])

reads := array.concat(triggers, [
	"/ConfigMap",
	"/Namespace",
	"/Secret",
	"image.toolkit.fluxcd.io/ImageRepository",
	"notification.toolkit.fluxcd.io/Provider",
	"source.toolkit.fluxcd.io/Bucket",
	"source.toolkit.fluxcd.io/ExternalArtifact",
	"source.toolkit.fluxcd.io/GitRepository",
	"source.toolkit.fluxcd.io/HelmRepository",
	"source.toolkit.fluxcd.io/OCIRepository",
])

# Flux applies objects in any order and retries, so the webhook has nothing to refuse and watches none of these.
live_reads contains kind if some kind in reads
