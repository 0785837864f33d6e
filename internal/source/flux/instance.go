package flux

import (
	"cmp"
	"slices"

	"sigs.k8s.io/yaml"

	"github.com/statute/statute/internal/source"
)

// instance is the spec of the Flux Operator's FluxInstance, which its chart takes under the key instance.
type instance struct {
	Sync struct{ Name, Path string }
}

// SyncedPaths returns the folders from which the Flux Operator bootstraps a cluster. It leaves out
// an instance whose source is not called flux-system, since no rule would know that source.
func SyncedPaths(scope source.Scope) (paths []string) {
	var found []instance
	// A field of the wrong type names no folder.
	for _, object := range inFluxSystem(scope, "fluxcd.controlplane.io/FluxInstance") {
		var spec instance
		_ = object.Decode(&spec, "spec")
		found = append(found, spec)
	}
	for _, release := range inFluxSystem(scope, "helm.toolkit.fluxcd.io/HelmRelease") {
		var values struct{ Instance instance }
		for _, text := range configMapValues(scope, release) {
			_ = yaml.Unmarshal([]byte(text), &values)
		}
		_ = release.Decode(&values, "spec", "values")
		found = append(found, values.Instance)
	}
	for _, one := range found {
		if one.Sync.Path != "" && cmp.Or(one.Sync.Name, "flux-system") == "flux-system" {
			paths = append(paths, one.Sync.Path)
		}
	}
	return paths
}

func inFluxSystem(scope source.Scope, kind string) []source.Document {
	return slices.DeleteFunc(scope.List(kind), func(object source.Document) bool {
		return cmp.Or(object.Text("spec", "targetNamespace"), object.ID().Namespace) != "flux-system"
	})
}

func configMapValues(scope source.Scope, release source.Document) (texts []string) {
	var entries []struct{ Kind, Name, ValuesKey string }
	_ = release.Decode(&entries, "spec", "valuesFrom")
	for _, entry := range entries {
		if holder, ok := scope.Get(source.ID{Kind: "/ConfigMap", Namespace: release.ID().Namespace, Name: entry.Name}); ok && entry.Kind == "ConfigMap" {
			texts = append(texts, holder.Text("data", cmp.Or(entry.ValuesKey, "values.yaml")))
		}
	}
	return texts
}
