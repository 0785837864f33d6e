# METADATA
# description: The two kinds that deploy something.
package statute.flux.model.kinds

kustomization := "kustomize.toolkit.fluxcd.io/Kustomization"

release := "helm.toolkit.fluxcd.io/HelmRelease"

# METADATA
# description: |
#   Whether a target is the source or Kustomization that Flux's bootstrap and its operator both
#   call flux-system. It needs no file.
is_bootstrapped(target) if {
	target.name == "flux-system"
	target.namespace == "flux-system"
	not data.params.complete
	target.kind in {kustomization, "source.toolkit.fluxcd.io/GitRepository", "source.toolkit.fluxcd.io/OCIRepository"}
}
