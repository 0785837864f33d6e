// Package ownfile reads Statute's own YAML files strictly, with a line in every error.
package ownfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	kubeyaml "sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/plainfile"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/internal/suggest"
)

// File knows the lines of a file that has been read.
type File struct {
	path string
	root *yaml.Node
}

// Read decodes a file into a struct with JSON tags. Values are read as kubectl and
// conftest read them. The key "version" may be absent, or anything from 1 to the newest.
func Read(path string, newest int, into any) (*File, error) {
	text, err := plainfile.Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text, newest, into)
}

// Parse is Read for a text that is, or was, in the file.
func Parse(path string, text []byte, newest int, into any) (_ *File, err error) {
	file := &File{path: path}
	if file.root, err = onlyDocument(text); err != nil {
		return nil, parse.SyntaxError(path, err)
	}
	if file.root == nil {
		return file, nil
	}
	if _, version := child(file.root, "version"); version != nil {
		if number, err := strconv.Atoi(version.Value); err != nil || number < 1 || number > newest {
			return nil, file.At(fmt.Errorf("format version %q is not one that this Statute reads; the newest is %d", version.Value, newest), "version")
		}
	}
	// This refuses runaway aliases, so it comes before the walk that follows them.
	encoded, err := kubeyaml.YAMLToJSON(text)
	if err != nil {
		return nil, parse.SyntaxError(path, err)
	}
	if err := file.check(file.root, reflect.TypeOf(into).Elem(), nil); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	if err := decoder.Decode(into); err != nil {
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, file.At(fmt.Errorf("%s must be %s", mistyped.Field, shapes[mistyped.Type.Kind()].name), mistyped.Field)
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// onlyDocument returns nil if the text holds none.
func onlyDocument(text []byte) (*yaml.Node, error) {
	var root *yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for i := 0; ; i++ {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, err
		}
		switch content := document.Content[0]; {
		case content.ShortTag() == "!!null":
		case i > 0:
			return nil, fmt.Errorf("line %d: a second document; keep everything in the first", content.Line)
		default:
			root = content
		}
	}
}

// At adds the file, and the line of a path in it, to an error. It returns nil for nil.
func (f *File) At(err error, path ...any) error {
	if err == nil {
		return nil
	}
	line, node := f.root.Line, f.root
	for _, step := range path {
		var start *yaml.Node
		if start, node = child(node, step); node == nil {
			break
		}
		line = start.Line
	}
	return fmt.Errorf("%s:%d: %w", f.path, line, err)
}

// Written returns a top-level key's value as it was written, or "" if it has none.
func (f *File) Written(key string) string {
	if f.root == nil {
		return ""
	}
	_, node := child(f.root, key)
	if node == nil || node.ShortTag() == "!!null" {
		return ""
	}
	return cmp.Or(node.Value, node.ShortTag())
}

// child returns the node where an entry starts, and its value.
func child(node *yaml.Node, step any) (start, value *yaml.Node) {
	if i, ok := step.(int); ok && node.Kind == yaml.SequenceNode && i < len(node.Content) {
		return node.Content[i], node.Content[i]
	}
	for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		if node.Content[i].Value == step {
			return node.Content[i], node.Content[i+1]
		}
	}
	return nil, nil
}

var shapes = map[reflect.Kind]struct {
	node yaml.Kind
	name string
}{
	reflect.Struct: {yaml.MappingNode, "a map"},
	reflect.Map:    {yaml.MappingNode, "a map"},
	reflect.Slice:  {yaml.SequenceNode, "a list"},
	reflect.String: {yaml.ScalarNode, "a string"},
	reflect.Bool:   {yaml.ScalarNode, "true or false"},
	reflect.Int:    {yaml.ScalarNode, "a whole number"},
}

// check finds what a JSON decoder would report without a line, or not at all:
// unknown and repeated keys, and a value of the wrong shape.
func (f *File) check(node *yaml.Node, want reflect.Type, path engine.Path) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	shape, typed := shapes[want.Kind()]
	if !typed || node.ShortTag() == "!!null" {
		return nil
	}
	if node.Kind != shape.node {
		what := path.String()
		if what == "" {
			what = "the file"
		}
		return f.At(fmt.Errorf("%s must be %s", what, shape.name), path...)
	}
	if node.Kind == yaml.MappingNode {
		return f.checkEntries(node, want, path)
	}
	var faults []error
	for i, item := range node.Content {
		faults = append(faults, f.check(item, want.Elem(), append(slices.Clip(path), i)))
	}
	return errors.Join(faults...)
}

func (f *File) checkEntries(node *yaml.Node, want reflect.Type, path engine.Path) error {
	var faults []error
	seen := map[string]bool{}
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		valueType, err := entryType(want, key.Value, len(path) == 0)
		if seen[key.Value] {
			err = fmt.Errorf("the key %q is given twice", key.Value)
		}
		seen[key.Value] = true
		if err != nil {
			faults = append(faults, fmt.Errorf("%s:%d: %w", f.path, key.Line, err))
			continue
		}
		faults = append(faults, f.check(node.Content[i+1], valueType, append(slices.Clip(path), key.Value)))
	}
	return errors.Join(faults...)
}

func entryType(container reflect.Type, key string, atTop bool) (reflect.Type, error) {
	if container.Kind() == reflect.Map {
		return container.Elem(), nil
	}
	var known []string
	if atTop {
		known = append(known, "version")
	}
	for field := range container.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == key {
			return field.Type, nil
		}
		known = append(known, name)
	}
	return reflect.TypeFor[int](), suggest.Check("key", key, known)
}
