# METADATA
# description: The two kinds that deploy something.
package statute.flux.model.kinds

kustomization := "kustomize.toolkit.fluxcd.io/Kustomization"

release := "helm.toolkit.fluxcd.io/HelmRelease"
