package kustomize

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// settings stages the files that tell kustomize about fields and kinds.
func (s *survey) settings(l *layer) {
	stage := func(st *step, entry *string) { s.file(st, entry) }
	each(s, l, "configurations", l.Configurations, stage)
	each(s, l, "crds", l.Crds, stage)
	if schema, ok := l.OpenAPI["path"]; ok {
		l.OpenAPI = maps.Clone(l.OpenAPI)
		if _, _, ok := s.file(s.addStep(l, "openapi"), &schema); ok {
			l.OpenAPI["path"] = schema
		} else {
			l.OpenAPI = nil
		}
	}
}

func (s *survey) generators(l *layer) {
	each(s, l, "configMapGenerator", l.ConfigMapGenerator, func(st *step, entry *types.ConfigMapArgs) {
		s.generator(st, "ConfigMap", &entry.GeneratorArgs)
	})
	each(s, l, "secretGenerator", l.SecretGenerator, func(st *step, entry *types.SecretArgs) {
		s.generator(st, "Secret", &entry.GeneratorArgs)
	})
	each(s, l, "generators", l.Generators, s.plugin)
}

func (s *survey) generator(st *step, kind string, args *types.GeneratorArgs) {
	places := &generated{entry: st.at(), files: map[string]source.Location{}}
	object := &source.Document{File: st.layer.file, Origin: source.Origin{Remote: st.layer.file.Repository.Remote}}
	stage := func(entry *string) source.Location {
		at, content, _ := s.file(st, entry)
		if isEncrypted(content) {
			object.Origin.Unknown = []engine.Path{{"data"}}
		}
		return at
	}
	for i, entry := range args.FileSources {
		key, file, hasKey := strings.Cut(entry, "=")
		if !hasKey {
			key, file = path.Base(entry), entry
		}
		if places.files[key] = stage(&file); hasKey || file != entry {
			args.FileSources[i] = key + "=" + file
		}
	}
	for i := range args.EnvSources {
		stage(&args.EnvSources[i])
	}
	if kind == "Secret" {
		places.files = nil
	}
	object.Locator = places
	object.Value = source.With(source.With(nil, ast.String(kind), "kind"), ast.String(args.Name), "metadata", "name")
	if args.Behavior == "" || args.Behavior == "create" {
		st.layer.add(member{object: object}, 1)
	}
}

// isEncrypted knows the marks of SOPS and git-crypt.
func isEncrypted(content []byte) bool {
	return bytes.Contains(content, []byte("ENC[AES256_GCM,")) || bytes.HasPrefix(content, []byte("\x00GITCRYPT"))
}

// generated locates a generated object at its entry, and a key of a ConfigMap in the file that it was read from.
type generated struct {
	entry engine.Source
	files map[string]source.Location
}

func (g *generated) Locate(path engine.Path) engine.Source {
	if len(path) > 1 && path[0] == "data" {
		if key, _ := path[1].(string); g.files[key].Repository != nil {
			return g.files[key].Line(1)
		}
	}
	return g.entry
}

func (s *survey) transformers(l *layer) {
	each(s, l, "patchesStrategicMerge", l.PatchesStrategicMerge, func(st *step, entry *types.PatchStrategicMerge) { //nolint:staticcheck // Repositories still use it.
		if text := (*string)(entry); isInline(*text) {
			s.addPatches(st, nil, s.inline(*text, st.at()))
		} else {
			s.patchFile(st, nil, text)
		}
	})
	each(s, l, "patches", l.Patches, s.patch)
	each(s, l, "patchesJson6902", l.PatchesJson6902, s.patch) //nolint:staticcheck // Likewise.
	each(s, l, "replicas", l.Replicas, func(*step, *types.Replica) {})
	each(s, l, "replacements", l.Replacements, func(st *step, entry *types.ReplacementField) {
		if entry.Path != "" {
			s.file(st, &entry.Path)
		}
	})
	each(s, l, "transformers", l.Transformers, s.plugin)
	each(s, l, "validators", l.Validators, s.plugin)
	each(s, l, "vars", l.Vars, func(*step, *types.Var) {}) //nolint:staticcheck // Likewise.
}

// isInline tells an entry that is a document from one that names a file.
func isInline(entry string) bool {
	return !remote.MatchString(entry) && (strings.Contains(entry, "\n") || strings.HasPrefix(entry, "{"))
}

func (s *survey) patch(st *step, entry *types.Patch) {
	if entry.Path != "" {
		s.patchFile(st, entry.Target, &entry.Path)
	} else {
		s.addPatches(st, entry.Target, s.inline(entry.Patch, st.at("patch")))
	}
}

func (s *survey) patchFile(st *step, target *types.Selector, entry *string) {
	if at, content, ok := s.file(st, entry); ok {
		st.file = at
		documents := s.documents(at, content)
		for _, document := range documents {
			s.out.Notices = append(s.out.Notices, document.Notices...)
		}
		s.addPatches(st, target, documents)
	}
}

// inline returns the documents that are written as a string at a place.
func (s *survey) inline(text string, at engine.Source) []source.Document {
	inner, err := parse.Parse(s.ctx, "", []byte(text))
	if err != nil {
		return nil
	}
	var documents []source.Document
	for _, document := range inner.Documents {
		document.Locator = &embedded{s.build.Folder.Repository, at, inner, document.Locator}
		documents, s.inputs = append(documents, source.Document{Document: document}), append(s.inputs, document.Value)
	}
	return documents
}

// addPatches takes the operations of one JSON patch, or any number of strategic merge patches.
func (s *survey) addPatches(st *step, target *types.Selector, documents []source.Document) {
	if len(st.patches) == 0 && len(documents) > 0 {
		st.layer.patching = append(st.layer.patching, st)
	}
	if len(documents) > 0 && documents[0].Text("op") != "" {
		st.patches = append(st.patches, &patch{target: cmp.Or(target, &types.Selector{}), operations: documents})
		return
	}
	for _, document := range documents {
		st.patches = append(st.patches, &patch{target: target, merge: document})
	}
}

func items(value ast.Value) []*ast.Term {
	var terms []*ast.Term
	if list, ok := value.(*ast.Array); ok {
		list.Foreach(func(term *ast.Term) { terms = append(terms, term) })
	}
	return terms
}
