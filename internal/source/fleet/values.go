package fleet

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// valueLayer is helm.values, helm.templateValues or one of helm.valuesFiles.
type valueLayer struct {
	tree    map[string]any
	locator engine.Locator
	// path is the option that gives it.
	path   engine.Path
	inFile bool
}

// readValues reads a layer's values. Its files go over those that are written in place.
func (b *bundle) readValues(ctx context.Context, l *layer) {
	l.values = []valueLayer{b.valuesAt(below(l.path, "helm", "values"), l.Helm.Values)}
	if l == &b.base && len(l.Helm.ValuesFiles) > 0 && l.Helm.Chart == "" && l.Helm.Repo == "" {
		b.plan.Unused = append(b.plan.Unused, Unused{Path: engine.Path{"helm", "valuesFiles"}, Option: "valuesFiles"})
		return
	}
	for i, name := range l.Helm.ValuesFiles {
		file, path := b.folder.Join(name), below(l.path, "helm", "valuesFiles", i)
		if !file.IsFile() {
			l.broken = b.lacks(missing(path, "values file", file))
			continue
		}
		read := valueLayer{path: path, inFile: true}
		loaded := file.Load(ctx)
		b.read.Used = append(b.read.Used, file)
		if len(loaded.Documents) > 0 {
			read.locator = loaded.Documents[0].Locator
			if loaded.Documents[0].Decode(&read.tree) != nil {
				l.broken = &source.Failure{At: file.Line(1), Message: "the values are not a map of keys", Fix: "correct the file"}
			}
		}
		if len(loaded.Failures) > 0 {
			l.broken = &loaded.Failures[0]
		}
		l.values = append(l.values, read)
	}
}

func (b *bundle) valuesAt(path engine.Path, tree map[string]any) valueLayer {
	return valueLayer{tree: tree, locator: source.Under(b.locator, path...), path: path}
}

// valueLayers are in order, so a later one wins.
type valueLayers []valueLayer

func (layers valueLayers) merged() map[string]any {
	merged := map[string]any{}
	for _, l := range layers {
		merged = loader.MergeMaps(merged, l.tree)
	}
	return merged
}

// giving returns the layer that gives a value, or the most of its path.
func (layers valueLayers) giving(path engine.Path) valueLayer {
	for length := len(path); length > 0; length-- {
		for _, l := range slices.Backward(layers) {
			if parse.DecodedAt(l.tree, path[:length]) != nil {
				return l
			}
		}
	}
	return layers[0]
}

// Locate implements engine.Locator.
func (layers valueLayers) Locate(path engine.Path) engine.Source {
	return layers.giving(path).locator.Locate(path)
}

// option returns the path of the option that gives a value.
func (layers valueLayers) option(path engine.Path) engine.Path {
	l := layers.giving(path)
	if l.inFile {
		return l.path
	}
	return below(l.path, path...)
}

// mapText returns a copy of a value with each string replaced, in a fixed order.
func mapText(path engine.Path, value any, replace func(engine.Path, string) string) any {
	switch value := value.(type) {
	case string:
		return replace(path, value)
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = mapText(below(path, i), item, replace)
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			object[key] = mapText(below(path, key), value[key], replace)
		}
		return object
	}
	return value
}

// hashOf is empty if there are no values.
func hashOf(trees ...map[string]any) string {
	if !slices.ContainsFunc(trees, func(tree map[string]any) bool { return len(tree) > 0 }) {
		return ""
	}
	text, _ := json.Marshal(trees) // They were decoded from JSON.
	return fmt.Sprintf("%x", sha256.Sum256(text))
}

func asYAML(values any) string {
	text, _ := yaml.Marshal(values) // As in hashOf.
	return string(text)
}
