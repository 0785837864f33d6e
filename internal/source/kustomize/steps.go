package kustomize

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// step is an entry of a kustomization that can fail by itself, and is then left out.
// Kustomize fetches any path that looks like an address, so a step hands it only
// the names of staged files, and never a path that the user wrote.
type step struct {
	// what is a noun for messages.
	what    string
	at      engine.Source
	stage   func(*staged)
	skipped bool
}

func (l *layer) add(what string, at engine.Source, stage func(*staged)) {
	l.steps = append(l.steps, &step{what: what, at: at, stage: stage})
}

// addSteps takes in everything but the resources. It restates deprecated
// fields in today's terms, or kustomize would write warnings to standard error.
//
//nolint:staticcheck // Repositories still use them.
func (t *tree) addSteps(l *layer, k *types.Kustomization) {
	l.settings = types.Kustomization{
		Namespace: k.Namespace, NamePrefix: k.NamePrefix, NameSuffix: k.NameSuffix,
		Labels: k.Labels, CommonAnnotations: k.CommonAnnotations,
		Images: slices.Concat(k.Images, k.ImageTags), Replicas: k.Replicas, GeneratorOptions: k.GeneratorOptions,
	}
	if len(k.CommonLabels) > 0 {
		l.settings.Labels = append(l.settings.Labels, types.Label{Pairs: k.CommonLabels, IncludeSelectors: true})
	}
	t.addSchemas(l, k)
	for i, generator := range k.ConfigMapGenerator {
		t.addGenerator(l, generator.GeneratorArgs, engine.Path{"configMapGenerator", i}, func(s *staged, args types.GeneratorArgs) {
			s.ConfigMapGenerator = append(s.ConfigMapGenerator, types.ConfigMapArgs{GeneratorArgs: args})
		})
	}
	for i, generator := range k.SecretGenerator {
		t.addGenerator(l, generator.GeneratorArgs, engine.Path{"secretGenerator", i}, func(s *staged, args types.GeneratorArgs) {
			s.SecretGenerator = append(s.SecretGenerator, types.SecretArgs{GeneratorArgs: args, Type: generator.Type})
		})
	}
	for i, reference := range k.Components {
		t.addComponent(l, reference, l.at("components", i))
	}
	for i, text := range k.PatchesStrategicMerge {
		at := l.at("patchesStrategicMerge", i)
		t.addPatch(l, types.Patch{}, t.inlineOrFile(l, string(text), at), at, (*staged).patch)
	}
	t.addPatches(l, "patches", k.Patches)
	t.addPatches(l, "patchesJson6902", k.PatchesJson6902)
	t.addReplacements(l, k.Replacements, l.locator)
	t.addPlugins(l, k)
}

func (t *tree) addSchemas(l *layer, k *types.Kustomization) {
	for i, reference := range k.Configurations {
		at := l.at("configurations", i)
		if content, ok := t.content(l, reference, at); ok {
			l.add("configuration", at, func(s *staged) { s.Configurations = append(s.Configurations, s.write(content)) })
		}
	}
	for i, reference := range k.Crds {
		at := l.at("crds", i)
		if content, ok := t.content(l, reference, at); ok {
			l.add("schema", at, func(s *staged) { s.Crds = append(s.Crds, s.write(content)) })
		}
	}
	if len(k.OpenAPI) > 0 {
		t.unrendered(l, l.at("openapi"), "openapi was not applied, so a patch may replace a list that it should merge with")
	}
	if len(k.Vars) > 0 { //nolint:staticcheck // Repositories still use it.
		l.inexact = true
		t.unrendered(l, l.at("vars"), "vars were not filled in")
	}
}

// content returns the bytes of a file that is not meant as objects.
func (t *tree) content(l *layer, reference string, at engine.Source) ([]byte, bool) {
	name, ok := t.resolve(l, reference, at)
	if !ok {
		return nil, false
	}
	content, err := source.ReadFile(name)
	if err != nil {
		t.leaveOut(l, at, name+" could not be read, so it was left out")
		return nil, false
	}
	t.data[source.Absolute(name)] = true
	if file := t.files[source.Absolute(name)]; file != nil {
		t.claimed[file], l.uses[file] = true, true
	}
	return content, true
}

func (t *tree) addComponent(l *layer, reference string, at engine.Source) {
	folder, ok := t.resolve(l, reference, at)
	if !ok {
		l.inexact = l.inexact || remote.MatchString(reference)
		return
	}
	if component := t.base(l, folder, at); component != nil {
		l.components = append(l.components, component)
		l.add("component", at, func(s *staged) { s.Components = append(s.Components, s.include(component)) })
	}
}

// inlineOrFile returns the documents of an entry that may be either.
func (t *tree) inlineOrFile(l *layer, text string, at engine.Source) []engine.Document {
	if strings.Contains(text, "\n") || strings.HasPrefix(text, "{") {
		return t.inline(l, text, at)
	}
	return t.documentsIn(l, text, at)
}

func (t *tree) documentsIn(l *layer, reference string, at engine.Source) []engine.Document {
	name, ok := t.resolve(l, reference, at)
	if !ok {
		l.inexact = l.inexact || remote.MatchString(reference)
		return nil
	}
	if source.IsFolder(name) {
		if base := t.base(l, name, at); base != nil {
			l.inexact = true
			t.unrendered(l, at, "a kustomization of plugins was not applied")
		}
		return nil
	}
	file := t.use(l, name, at)
	if file == nil {
		return nil
	}
	for _, document := range file.Documents {
		t.notices = append(t.notices, document.Notices...)
	}
	return file.Documents
}

func (t *tree) inline(l *layer, text string, at engine.Source) []engine.Document {
	inner, err := parse.Parse(t.ctx, "", []byte(text))
	if err != nil {
		t.unrendered(l, at, "this text does not parse, so it was not applied")
		return nil
	}
	for i, document := range inner.Documents {
		inner.Documents[i].Locator = embedded{t.files[source.Absolute(at.File)], at, inner, document.Locator}
	}
	return inner.Documents
}

func (t *tree) addPatches(l *layer, field string, patches []types.Patch) {
	for i, entry := range patches {
		if entry.Path != "" {
			t.addPatch(l, entry, t.documentsIn(l, entry.Path, l.at(field, i, "path")), l.at(field, i), (*staged).patch)
		} else {
			t.addPatch(l, entry, t.inline(l, entry.Patch, l.at(field, i, "patch")), l.at(field, i), (*staged).patch)
		}
	}
}

// addPatch takes the operations of one JSON patch, or any number of strategic merge patches.
func (t *tree) addPatch(l *layer, entry types.Patch, documents []engine.Document, at engine.Source, stage func(*staged, types.Patch)) {
	add := func(p *patch, content ast.Value) {
		l.add("patch", at, func(s *staged) {
			stage(s, types.Patch{Path: s.writeValues(content), Target: entry.Target, Options: entry.Options})
			s.patches = append(s.patches, p)
		})
	}
	if len(documents) > 0 && parse.Text(documents[0].Value, "op") != "" {
		add(&patch{target: entry.Target, operations: documents}, asList(documents))
		return
	}
	for _, document := range documents {
		add(&patch{target: entry.Target, merge: document}, document.Value)
	}
}

func (s *staged) patch(entry types.Patch) { s.Patches = append(s.Patches, entry) }

func asList(documents []engine.Document) *ast.Array {
	terms := make([]*ast.Term, len(documents))
	for i, document := range documents {
		terms[i] = ast.NewTerm(document.Value)
	}
	return ast.NewArray(terms...)
}

func (t *tree) addReplacements(l *layer, replacements []types.ReplacementField, locator engine.Locator) {
	for i, entry := range replacements {
		at := locator.Locate(engine.Path{"replacements", i})
		if entry.Path == "" {
			l.add("replacement", at, func(s *staged) { s.Replacements = append(s.Replacements, entry) })
		} else if documents := t.documentsIn(l, entry.Path, at); len(documents) > 0 {
			l.add("replacement", at, func(s *staged) {
				s.Replacements = append(s.Replacements, types.ReplacementField{Path: s.writeValues(asList(documents))})
			})
		}
	}
}
