package kustomize

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// layer is a kustomization, or what a Flux Kustomization amounts to, with its references resolved.
type layer struct {
	folder string
	// locator finds the fields of the document that describes it.
	locator     engine.Locator
	isComponent bool
	// settings holds only fields that refer to no file.
	settings  types.Kustomization
	resources []resource
	steps     []*step
	// components are among the steps too.
	components []*layer
	// uses holds every file that goes into it, those of its bases included.
	uses map[*parse.File]bool
	// partial says that objects are missing, so a step may fail for want of its target.
	partial bool
	// inexact says that something which would change its objects was not applied.
	inexact bool
	// reading is true while its references are being resolved, to catch a cycle.
	reading bool
	// size counts its objects and kustomizations, and stops a little past maxObjects.
	size int

	rendering *rendering
}

// resource is a file or a base.
type resource struct {
	file *parse.File
	base *layer
}

func isKustomizeConfig(document engine.Document) bool {
	return strings.HasPrefix(parse.Text(document.Value, "apiVersion"), "kustomize.config.k8s.io/")
}

// isKustomization looks at the content too, since people give the name to a Flux Kustomization's file.
func isKustomization(file *parse.File) bool {
	if !source.IsKustomizationName(file.Name) || len(file.Documents) == 0 {
		return false
	}
	first := file.Documents[0]
	_, isMap := first.Value.(ast.Object)
	return isMap && (isKustomizeConfig(first) || parse.Text(first.Value, "apiVersion") == "")
}

// layerIn returns a folder's kustomization, or nil.
func (t *tree) layerIn(folder string) *layer {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if name = path.Join(folder, name); source.IsFile(name) {
			if file := t.file(name); file != nil && isKustomization(file) {
				return t.layerOf(file)
			}
		}
	}
	return nil
}

func (t *tree) layerOf(file *parse.File) *layer {
	folder := filepath.ToSlash(filepath.Dir(file.Name))
	id := source.Absolute(file.Name)
	if resolved, err := filepath.EvalSymlinks(filepath.Dir(id)); err == nil {
		id = filepath.Join(resolved, filepath.Base(id))
	}
	if l, ok := t.layers[id]; ok {
		return l
	}
	document := file.Documents[0]
	l := &layer{folder: folder, locator: document.Locator, uses: map[*parse.File]bool{file: true}, reading: true, size: 1}
	t.layers[id] = l
	t.notices = append(t.notices, document.Notices...)
	for _, extra := range file.Documents[1:] {
		t.unrendered(l, extra.Locator.Locate(nil), "only the first document of a kustomization is read")
	}

	var k types.Kustomization
	if err := decode(document.Value, &k); err != nil {
		t.unrendered(l, l.at(), "kustomize would refuse this file, so it was applied in part: "+strings.TrimPrefix(err.Error(), "json: "))
	}
	l.isComponent = k.Kind == types.ComponentKind
	for i, reference := range k.Resources {
		t.addResource(l, reference, l.at("resources", i))
	}
	for i, reference := range k.Bases { //nolint:staticcheck // Repositories still use it.
		t.addResource(l, reference, l.at("bases", i))
	}
	t.addSteps(l, &k)
	l.reading = false
	return l
}

// decode fills in all that it can, and returns the first thing that it could not.
func decode(value ast.Value, into any) error {
	plain, err := ast.JSON(value)
	if err != nil {
		return err
	}
	text, err := json.Marshal(plain)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

func (l *layer) at(steps ...any) engine.Source { return l.locator.Locate(steps) }

func (t *tree) unrendered(l *layer, at engine.Source, message string) {
	t.unrenderedWith(l, at, message, "")
}

func (t *tree) unrenderedWith(l *layer, at engine.Source, message, flags string) {
	t.notices = append(t.notices, engine.Notice{
		Rule: source.UnrenderedRule, Source: at, Message: message,
		Fix: fmt.Sprintf("kustomize build %s%s | statute eval -", flags, source.ShellWord(l.folder)),
	})
}

// leaveOut reports something that would have given objects.
func (t *tree) leaveOut(l *layer, at engine.Source, message string) {
	l.partial = true
	t.unrendered(l, at, message)
}

var remote = regexp.MustCompile(`://|^git(@|::)|^[\w-]+(\.[\w-]+)*\.(com|org|io|dev|net)[/:]|\?ref=`)

// resolve returns the path of a local file or folder, or reports that there is none.
func (t *tree) resolve(l *layer, reference string, at engine.Source) (string, bool) {
	name := path.Join(l.folder, reference)
	switch {
	case reference == "":
		t.leaveOut(l, at, "this entry names no file")
	case source.IsFile(name) || source.IsFolder(name):
		return name, true
	case remote.MatchString(reference):
		// The address is not repeated, since it may hold a token.
		t.leaveOut(l, at, "this is remote and was not fetched, so its objects were not judged")
	default:
		l.partial = true
		t.notices = append(t.notices, engine.Notice{
			Rule: source.UnrenderedRule, Source: at,
			Message: name + " does not exist, so it was left out; kustomize would fail",
			Fix:     "correct the path; if the file is made later, run: kustomize build " + source.ShellWord(l.folder) + " | statute eval -",
		})
	}
	return "", false
}

func (t *tree) addResource(l *layer, reference string, at engine.Source) {
	name, ok := t.resolve(l, reference, at)
	if !ok {
		return
	}
	if source.IsFolder(name) {
		if base := t.base(l, name, at); base != nil {
			l.resources = append(l.resources, resource{base: base})
		}
	} else if file := t.use(l, name, at); file != nil {
		l.resources = append(l.resources, resource{file: file})
		l.size += len(file.Documents)
	}
}

// base returns the kustomization in a folder that a layer refers to, or reports why it cannot.
func (t *tree) base(l *layer, folder string, at engine.Source) *layer {
	base := t.layerIn(folder)
	switch {
	case base == nil:
		t.leaveOut(l, at, folder+" has no kustomization, so this one was not applied to it")
		return nil
	case base.reading:
		t.leaveOut(l, at, folder+" leads back to this kustomization, so it was left out")
		return nil
	}
	for file := range base.uses {
		t.claimed[file] = true
	}
	maps.Copy(l.uses, base.uses)
	l.partial = l.partial || base.partial
	l.size = min(l.size+base.size, maxObjects+1)
	return base
}

// use returns a file of objects or patches, which is then no longer judged by itself.
func (t *tree) use(l *layer, name string, at engine.Source) *parse.File {
	file := t.file(name)
	switch {
	case file != nil:
		t.claimed[file], l.uses[file] = true, true
	case t.noticed(source.Absolute(name)):
		l.partial = true
	default:
		t.leaveOut(l, at, name+" does not parse, so it was left out")
	}
	return file
}
