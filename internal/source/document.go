// Package source says where objects come from. It reads repositories, and holds
// the types through which the renderers and the followers of delivery objects,
// in the packages below it, work together.
package source

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// Document is a document with where it came from.
type Document struct {
	engine.Document
	Origin Origin
	// File is where it was written, or where what generated it was. It is zero for standard input.
	File Location
	// Variables are those that were blanked in it. Unsubstituted are those that stay as they are written.
	Variables, Unsubstituted []Variable
}

// ID names an object. Its Kind is GROUP/Kind, as in "apps/Deployment" and "/Secret".
type ID struct{ Kind, Namespace, Name string }

// String gives the id as policies know it.
func (id ID) String() string { return id.Kind + "/" + id.Namespace + "/" + id.Name }

// ID has the namespace as it is written, which may be none.
func (d Document) ID() ID {
	return ID{d.Kind(), d.Text("metadata", "namespace"), d.Text("metadata", "name")}
}

// Kind returns GROUP/Kind.
func (d Document) Kind() string { return KindOf(d.Text("apiVersion"), d.Text("kind")) }

// KindOf returns GROUP/Kind.
func KindOf(apiVersion, kind string) string {
	return apiVersion[:max(0, strings.LastIndex(apiVersion, "/"))] + "/" + kind
}

// Text returns the string at a path of keys, or "".
func (d Document) Text(keys ...string) string { return parse.Text(d.Value, keys...) }

// At returns the place of a field, or of its nearest ancestor that exists.
func (d Document) At(steps ...any) engine.Source {
	if d.Locator == nil {
		return engine.Source{}
	}
	return d.Locator.Locate(steps)
}

// Decode fills a struct with JSON tags from the value at a path of keys, if there
// is one. A field of the wrong type is an error, but the others are still filled.
func (d Document) Decode(into any, keys ...string) error {
	value := parse.Field(d.Value, keys...)
	if value == nil {
		return nil
	}
	text, err := JSON(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// DataKeys returns the keys of a ConfigMap's or a Secret's values, sorted.
func DataKeys(object ast.Value) (keys []string) {
	for _, field := range []string{"data", "stringData"} {
		if values, ok := parse.Field(object, field).(ast.Object); ok {
			values.Foreach(func(key, _ *ast.Term) { keys = append(keys, parse.Text(key.Value)) })
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// JSON encodes a value.
func JSON(value ast.Value) ([]byte, error) {
	plain, err := ast.JSON(value)
	if err != nil {
		return nil, err
	}
	return json.Marshal(plain)
}

// With returns a copy of an object that has a value at a path of keys.
func With(parent, value ast.Value, keys ...string) ast.Value {
	if len(keys) == 0 {
		return value
	}
	changed := ast.NewObject()
	if object, ok := parent.(ast.Object); ok {
		object.Foreach(changed.Insert)
	}
	changed.Insert(ast.StringTerm(keys[0]), ast.NewTerm(With(parse.Field(parent, keys[0]), value, keys[1:]...)))
	return changed
}

// Fixed is the locator of a generated object, whose every field is put down to one place.
type Fixed engine.Source

// Locate implements engine.Locator.
func (f Fixed) Locate(engine.Path) engine.Source { return engine.Source(f) }

// Under returns the locator of a part of a document, such as its spec.
func Under(locator engine.Locator, steps ...any) engine.Locator { return &under{locator, steps} }

type under struct {
	whole engine.Locator
	steps engine.Path
}

func (u *under) Locate(path engine.Path) engine.Source {
	return u.whole.Locate(append(slices.Clip(u.steps), path...))
}
