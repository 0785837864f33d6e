package kustomize

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"strconv"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// originKey marks each object with its index in origins. Kustomize keeps
// annotations with this prefix even when a patch replaces all the others.
const originKey = "internal.config.kubernetes.io/statute-origin"

// workspace is a file system in memory that holds all that kustomize may see.
type workspace struct {
	files   filesys.FileSystem
	names   int
	origins []*origin
	// others are the documents that kustomize would refuse, and that go round it.
	others []engine.Document
	err    error
}

// staged is a layer's copy in a workspace.
type staged struct {
	*workspace
	types.Kustomization
	folder string
	// first is the index of the first origin that its patches reach.
	first   int
	patches []*patch
}

func (w *workspace) stage(l *layer, folder string, first int) {
	s := &staged{workspace: w, Kustomization: l.settings, folder: folder, first: first}
	if l.isComponent {
		s.Kind = types.ComponentKind
	}
	s.FixKustomization()
	// Kustomize refuses a kustomization that is left with nothing in it.
	s.Resources = []string{s.write(nil)}
	for _, r := range l.resources {
		if r.base != nil {
			s.Resources = append(s.Resources, s.include(r.base))
		} else {
			s.Resources = append(s.Resources, s.writeObjects(r.file.Documents))
		}
	}
	for _, step := range l.steps {
		if !step.skipped {
			step.stage(s)
		}
	}
	for _, o := range w.origins[first:] {
		o.patches, o.doubt = append(o.patches, s.patches...), cmp.Or(o.doubt, l.doubt())
	}
	content := w.marshal(s.Kustomization)
	w.err = errors.Join(w.err, w.files.WriteFile(path.Join(folder, "kustomization.yaml"), content))
}

func (w *workspace) marshal(value any) []byte {
	content, err := yaml.Marshal(value)
	w.err = errors.Join(w.err, err)
	return content
}

func (s *staged) newName() string {
	s.names++
	return "f" + strconv.Itoa(s.names)
}

// include stages a base or a component, and returns the name to refer to it by.
func (s *staged) include(l *layer) string {
	name, first := s.newName(), len(s.origins)
	if l.isComponent {
		first = s.first
	}
	s.stage(l, path.Join(s.folder, name), first)
	return name
}

func (s *staged) write(content []byte) string {
	name := s.newName()
	s.err = errors.Join(s.err, s.files.WriteFile(path.Join(s.folder, name), content))
	return name
}

func (s *staged) writeValues(values ...ast.Value) string {
	documents := make([][]byte, len(values))
	for i, value := range values {
		plain, err := ast.JSON(value)
		s.err = errors.Join(s.err, err)
		documents[i] = s.marshal(plain)
	}
	return s.write(bytes.Join(documents, []byte("---\n")))
}

func (s *staged) writeObjects(documents []engine.Document) string {
	var objects []ast.Value
	for _, document := range documents {
		if isBuildable(document.Value) {
			objects = append(objects, with(document.Value, ast.String(s.mark(document)), "metadata", "annotations", originKey))
		} else if !isKustomizeConfig(document) {
			s.others = append(s.others, document)
		}
	}
	return s.writeValues(objects...)
}

func isBuildable(document ast.Value) bool {
	switch parse.Field(document, "metadata", "annotations").(type) {
	case nil, ast.Null, ast.Object:
		return parse.Text(document, "kind") != "" && parse.Text(document, "metadata", "name") != ""
	}
	return false
}

func (w *workspace) mark(document engine.Document) string {
	w.origins = append(w.origins, &origin{written: document})
	return strconv.Itoa(len(w.origins) - 1)
}

// build has kustomize render a layer. Its errors are not passed on, since they
// quote patches and objects, Secrets included.
func (t *tree) build(l *layer) ([]engine.Document, bool) {
	if t.ctx.Err() != nil {
		return nil, false
	}
	w := &workspace{files: filesys.MakeFsInMemory()}
	if w.stage(l, "/top", 0); w.err != nil {
		return nil, false
	}
	var built []builtObject
	done := make(chan error, 1)
	go func() {
		var err error
		built, err = runKustomize(w.files, "/top")
		done <- err
	}()
	select {
	case <-t.ctx.Done():
		return nil, false
	case err := <-done:
		if err != nil {
			return nil, false
		}
	}

	documents := w.others
	for _, object := range built {
		parsed, err := parse.Parse(t.ctx, "object.json", object.json)
		if err != nil {
			return nil, false
		}
		from := &origin{written: engine.Document{Value: ast.Null{}, Locator: fixedPlace(l.at())}}
		if i, err := strconv.Atoi(object.mark); err == nil && i >= 0 && i < len(w.origins) {
			from = w.origins[i]
		}
		for _, rendered := range parsed.Documents {
			document := from.written
			document.Value, document.Locator = rendered.Value, &tracer{from, rendered.Value}
			documents = append(documents, InDoubt([]engine.Document{document}, from.doubt)...)
		}
	}
	return documents, true
}

type builtObject struct {
	json []byte
	mark string
}

// kustomizing guards the OpenAPI schema, which kustomize keeps in a global.
var kustomizing sync.Mutex

// runKustomize uses the default options, under which no plugin, Helm or other program is run.
func runKustomize(files filesys.FileSystem, folder string) (built []builtObject, err error) {
	kustomizing.Lock()
	defer kustomizing.Unlock()
	defer func() {
		// It panics on some malformed objects.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kustomize: %v", cause)
		}
	}()
	objects, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(files, folder)
	if err != nil {
		return nil, err
	}
	for _, object := range objects.Resources() {
		annotations := object.GetAnnotations()
		mark := annotations[originKey]
		delete(annotations, originKey)
		if err := object.SetAnnotations(annotations); err != nil {
			return nil, err
		}
		text, err := object.MarshalJSON()
		if err != nil {
			return nil, err
		}
		built = append(built, builtObject{text, mark})
	}
	return built, nil
}
