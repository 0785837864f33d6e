package kustomize

import (
	"slices"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// selfContained lists the built-in transformers that have no field for a path.
var selfContained = []string{
	"AnnotationsTransformer", "ImageTagTransformer", "LabelTransformer", "NamespaceTransformer",
	"PrefixSuffixTransformer", "PrefixTransformer", "ReplicaCountTransformer", "SuffixTransformer",
}

const pluginFlags = "--enable-alpha-plugins --enable-exec "

func (t *tree) addPlugins(l *layer, k *types.Kustomization) {
	for i, text := range k.Transformers {
		at := l.at("transformers", i)
		for _, config := range t.inlineOrFile(l, text, at) {
			t.addTransformer(l, config, at)
		}
	}
	for i, text := range k.Generators {
		if at := l.at("generators", i); t.inlineOrFile(l, text, at) != nil {
			l.partial = true
			t.unrenderedWith(l, at, "this generator was not run, so its objects were not judged", pluginFlags)
		}
	}
	for i, text := range k.Validators {
		t.inlineOrFile(l, text, l.at("validators", i)) // They change nothing, but their files are no objects.
	}
	for field, count := range map[string]int{"helmCharts": len(k.HelmCharts), "helmChartInflationGenerator": len(k.HelmChartInflationGenerator)} {
		if count > 0 {
			l.partial = true
			t.unrenderedWith(l, l.at(field), "Helm was not run, so the objects of these charts were not judged", "--enable-helm ")
		}
	}
}

// transformer has the fields of all the built-in transformers that may name files.
type transformer struct {
	types.Patch
	JSONOp       string                   `json:"jsonOp"`
	Paths        []string                 `json:"paths"`
	Patches      string                   `json:"patches"`
	Replacements []types.ReplacementField `json:"replacements"`
}

func (t *tree) addTransformer(l *layer, config engine.Document, at engine.Source) {
	kind := ""
	if parse.Text(config.Value, "apiVersion") == "builtin" {
		kind = parse.Text(config.Value, "kind")
	}
	var fields transformer
	_ = decode(config.Value, &fields) // Each kind has only some of them, and others besides.
	in := func(steps ...any) engine.Source { return config.Locator.Locate(steps) }

	switch {
	case slices.Contains(selfContained, kind):
		l.add("transformer", at, func(s *staged) { s.Transformers = append(s.Transformers, s.writeValues(config.Value)) })
	case kind == "ReplacementTransformer":
		t.addReplacements(l, fields.Replacements, config.Locator)
	case kind == "PatchTransformer", kind == "PatchJson6902Transformer", kind == "PatchStrategicMergeTransformer":
		add := func(documents []engine.Document) { t.addPatch(l, fields.Patch, documents, at, (*staged).patchLast) }
		for _, name := range slices.DeleteFunc(append(fields.Paths, fields.Path), func(name string) bool { return name == "" }) {
			add(t.documentsIn(l, name, in("path")))
		}
		add(t.inline(l, fields.Patch.Patch, in("patch")))
		add(t.inline(l, fields.JSONOp, in("jsonOp")))
		add(t.inline(l, fields.Patches, in("patches")))
	default:
		l.inexact = true
		t.unrenderedWith(l, at, "this transformer was not run", pluginFlags)
	}
}

// patchLast stages a patch as a transformer, which sees names and namespaces as its kustomization leaves them.
func (s *staged) patchLast(entry types.Patch) {
	config := struct {
		yaml.TypeMeta
		types.Patch
		Metadata yaml.NameMeta `json:"metadata"`
	}{yaml.TypeMeta{APIVersion: "builtin", Kind: "PatchTransformer"}, entry, yaml.NameMeta{Name: s.newName()}}
	s.Transformers = append(s.Transformers, s.write(s.marshal(config)))
}
