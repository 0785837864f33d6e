package kustomize

import (
	"cmp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// object is an object as it was written, and what the layers above it should make of it.
type object struct {
	written         source.Document
	name, namespace string
	patches         []*patch
	matched         bool
}

// objects returns those of a layer, in the order in which kustomize prints them.
func (l *layer) objects() []*object { return l.after(nil) }

// after adds a layer's objects to some that it changes too, as a component does.
func (l *layer) after(objects []*object) []*object {
	for _, m := range l.members {
		switch {
		case m.object != nil:
			id := m.object.ID()
			objects = append(objects, &object{written: *m.object, name: id.Name, namespace: id.Namespace})
		case m.layer.Kind == "Component":
			objects = m.layer.after(objects)
		default:
			objects = append(objects, m.layer.objects()...)
		}
	}
	patches := l.patches()
	for _, o := range objects {
		o.name, o.namespace = l.NamePrefix+o.name+l.NameSuffix, cmp.Or(l.Namespace, o.namespace)
		o.patches = append(o.patches, patches...)
	}
	return objects
}

// trace pairs what kustomize printed with what was written. Marking the objects would be
// exact, but could change the build, so it goes by kind, name and order.
func (s *survey) trace(built []ast.Value) []source.Document {
	type key struct{ kind, name string }
	byName, byKind := map[key][]*object{}, map[string][]*object{}
	for _, o := range s.top.objects() {
		kind := o.written.Text("kind")
		byName[key{kind, o.name}], byKind[kind] = append(byName[key{kind, o.name}], o), append(byKind[kind], o)
	}
	found := make([]*object, len(built))
	pass := func(byItsName bool, fits func(o *object, name, namespace string) bool) {
		for i, value := range built {
			kind, name := parse.Text(value, "kind"), parse.Text(value, "metadata", "name")
			candidates := byKind[kind]
			if byItsName {
				candidates = byName[key{kind, name}]
			}
			for _, o := range candidates {
				if found[i] != nil {
					break
				}
				if !o.matched && fits(o, name, parse.Text(value, "metadata", "namespace")) {
					found[i], o.matched = o, true
				}
			}
		}
	}
	always := func(*object, string, string) bool { return true }
	pass(true, func(o *object, _, namespace string) bool { return o.namespace == namespace })
	pass(true, always)
	pass(false, func(o *object, name, _ string) bool { return name[:max(0, strings.LastIndex(name, "-"))] == o.name }) // A hash was added.
	pass(false, func(o *object, name, _ string) bool {
		return strings.Contains(name, o.written.Text("metadata", "name"))
	})
	pass(false, always)

	documents := make([]source.Document, len(built))
	for i, value := range built {
		if found[i] == nil {
			found[i] = &object{written: source.Document{File: s.top.file}}
		}
		documents[i] = s.document(found[i], value)
	}
	return documents
}

func (s *survey) document(o *object, built ast.Value) source.Document {
	if o.written.Locator == nil {
		o.written.Locator = source.Fixed(s.top.at())
	}
	document := o.written
	document.Origin.RemovedKeys = slices.Concat(document.Origin.RemovedKeys, removedKeys(document.Value, built))
	document.Value, document.Locator = built, &tracer{o, built}
	document.Origin.Renderer = cmp.Or(document.Origin.Renderer, "kustomize")
	document.Origin.Inexact = cmp.Or(document.Origin.Inexact, s.inexact)
	return document
}

func removedKeys(written, built ast.Value) []string {
	kept := source.DataKeys(built)
	return slices.DeleteFunc(source.DataKeys(written), func(key string) bool {
		_, isKept := slices.BinarySearch(kept, key)
		return isKept
	})
}
