package source

import (
	"context"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/statute/statute/engine"
)

// Kustomizer runs kustomize. Builds that read the same content are run once.
type Kustomizer interface {
	Kustomize(ctx context.Context, build Build) Output
}

// Build is one run of kustomize. With only a Folder, it is `kustomize build`.
// With Documents and Edit and no Folder, it is a post-renderer.
type Build struct {
	// Folder's kustomization is built. If it has none, Edit must fill in the empty one that it is given.
	Folder Location
	// Edit changes that kustomization first, as `kustomize edit` does. The file stays as it is.
	Edit func(*types.Kustomization)
	// Overrides locates the edits: it is asked for fields of a kustomization,
	// such as patches[0].patch, where 0 is the first patch that Edit added.
	Overrides engine.Locator
	// Documents are added to its resources, and keep their places and origins.
	Documents []Document
	// Files are laid over the Folder, by their paths from it.
	Files map[string][]byte
	// Read, if set, reads the repository's files in place of Location.ReadFile,
	// to hide one with fs.ErrNotExist or to change it.
	Read func(Location) ([]byte, error)
	// Unrestricted lets a kustomization read files outside its folder, as Flux does.
	Unrestricted bool
}

// ChartInflater renders one entry of a kustomization's helmCharts, as `kustomize build --enable-helm` would.
type ChartInflater interface {
	Inflate(ctx context.Context, scope Scope, chart KustomizeChart) Output
}

// KustomizeChart is an entry of helmCharts.
type KustomizeChart struct {
	types.HelmChart
	types.HelmGlobals
	// Kustomization is the file that holds the entry, and Entry locates the entry's fields.
	Kustomization Location
	Entry         engine.Locator
}
