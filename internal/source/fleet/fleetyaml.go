package fleet

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
)

var fleetYAMLNames = []string{"fleet.yaml", "fleet.yml"}

// fleetYAMLIn returns the file that makes a folder a bundle.
func fleetYAMLIn(folder source.Location) (source.Location, bool) {
	for _, name := range fleetYAMLNames {
		if file := folder.Join(name); file.IsFile() {
			return file, true
		}
	}
	return source.Location{}, false
}

// optionsFile is a fleet.yaml as Fleet reads it: its first document, with keys in any case.
type optionsFile struct {
	fleetYAML
	locator     engine.Locator
	notices     []engine.Notice
	unknownKeys []UnknownKey
	// failure says why Fleet cannot read it.
	failure *source.Failure
}

func readOptionsFile(ctx context.Context, file source.Location) optionsFile {
	read := optionsFile{locator: source.Fixed(file.Line(1))}
	loaded := file.Load(ctx)
	if len(loaded.Failures) > 0 {
		read.failure = &loaded.Failures[0]
		return read
	}
	if len(loaded.Documents) == 0 {
		return read
	}
	document := loaded.Documents[0]
	read.locator, read.notices = document.Locator, document.Notices

	text, err := source.JSON(document.Value)
	if err == nil {
		err = yaml.Unmarshal(text, &read.fleetYAML)
	}
	keys := &keyWalk{}
	keys.walk(nil, ast.MustJSON(document.Value), reflect.TypeFor[fleetYAML]())
	read.unknownKeys = keys.unknown
	if err != nil {
		read.fleetYAML, read.failure = fleetYAML{}, keys.explain(err, document)
		read.failure.Name = file.Name()
	}
	return read
}

// seemsFleets is false for another tool's file of that name, in which Fleet would know few keys.
func seemsFleets(ctx context.Context, file source.Location) bool {
	documents := file.Load(ctx).Documents
	if len(documents) == 0 {
		return true
	}
	top, _ := documents[0].Value.(ast.Object)
	unknown := slices.DeleteFunc(readOptionsFile(ctx, file).unknownKeys, func(key UnknownKey) bool { return len(key.Path) > 1 })
	return top != nil && (top.Len() == 1 || 2*len(unknown) <= top.Len())
}

// keyWalk compares a document with the type that it is read into.
type keyWalk struct {
	unknown []UnknownKey
	// mistyped holds the paths of the values that are not of their field's type.
	mistyped []engine.Path
}

func (w *keyWalk) walk(path engine.Path, value any, into reflect.Type) {
	if into.Kind() == reflect.Pointer {
		into = into.Elem()
	}
	if value == nil || into.Kind() == reflect.Interface || reflect.PointerTo(into).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return
	}
	if typeName(reflect.TypeOf(value)) != typeName(into) {
		w.mistyped = append(w.mistyped, path)
		return
	}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			w.walk(below(path, i), item, into.Elem())
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			w.member(below(path, key), key, value[key], into)
		}
	}
}

func (w *keyWalk) member(path engine.Path, key string, value any, parent reflect.Type) {
	if parent.Kind() == reflect.Map {
		w.walk(path, value, parent.Elem())
		return
	}
	var known []string
	for _, field := range reflect.VisibleFields(parent) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" {
			continue
		}
		if strings.EqualFold(name, key) {
			w.walk(path, value, field.Type)
			return
		}
		known = append(known, name)
	}
	w.unknown = append(w.unknown, UnknownKey{Path: path, Known: known})
}

// explain finds the line of an error from the decoder, which names a field but no place in a list.
func (w *keyWalk) explain(err error, document source.Document) *source.Failure {
	mistake, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return &source.Failure{At: document.At(), Message: "Fleet cannot read this file: " + err.Error(), Fix: "correct the file"}
	}
	fields := strings.Split(mistake.Field, ".")
	var path engine.Path
	for _, candidate := range slices.Backward(w.mistyped) {
		if path == nil || slices.Contains(candidate, any(fields[len(fields)-1])) {
			path = candidate
		}
	}
	what, wanted := "it", typeName(mistake.Type)
	if len(path) > 0 {
		what = path.String()
	}
	fix := "write it as " + wanted
	if mistake.Type.Kind() == reflect.String {
		fix = "put the value in quotes"
	}
	return &source.Failure{At: document.At(path...), Message: fmt.Sprintf("Fleet cannot read this file: %s must be %s", what, wanted), Fix: fix}
}

func typeName(t reflect.Type) string {
	switch kind := t.Kind(); {
	case kind == reflect.Map || kind == reflect.Struct:
		return "a map"
	case kind == reflect.Slice:
		return "a list"
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.String && t != reflect.TypeFor[json.Number]():
		return "a string"
	}
	return "a number"
}

func below(path engine.Path, steps ...any) engine.Path { return slices.Concat(path, steps) }
