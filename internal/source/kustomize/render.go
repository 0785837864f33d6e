package kustomize

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// maxObjects bounds what is handed to kustomize at once, since its time grows with the square.
const maxObjects = 2000

// rendering is what a layer came to.
type rendering struct {
	documents []engine.Document
	// failed says that kustomize could not build it or a base of it, and that this was reported.
	failed bool
}

func (t *tree) render(l *layer) []engine.Document {
	if l.rendering == nil {
		l.rendering = t.renderOnce(l)
	}
	return l.rendering.documents
}

func (t *tree) renderOnce(l *layer) *rendering {
	switch {
	case l.isComponent || l.onlyGathers():
		return t.gather(l)
	case l.size > maxObjects:
		t.unrendered(l, l.at(), fmt.Sprintf("only the namespace was applied, since this kustomization has more than %d objects", maxObjects))
		return l.unbuilt(t.gather(l))
	}
	if documents, ok := t.build(l); ok {
		return &rendering{documents: documents}
	}
	// Rendering the bases by themselves makes them skip their own bad steps.
	gathered := t.gather(l)
	if documents, ok := t.buildInPart(l); ok {
		return &rendering{documents: documents}
	}
	if !gathered.failed {
		t.unrendered(l, l.at(), "kustomize could not build this, so only its namespace was applied")
	}
	return l.unbuilt(gathered)
}

// unbuilt stands in for a layer that kustomize did not build.
func (l *layer) unbuilt(gathered *rendering) *rendering {
	l.inexact = l.inexact || len(l.steps) > 0
	return &rendering{InDoubt(gathered.documents, l.doubt()), true}
}

// onlyGathers says that the layer does no more than list resources and give them a namespace.
func (l *layer) onlyGathers() bool {
	return len(l.steps) == 0 && reflect.DeepEqual(l.settings, types.Kustomization{Namespace: l.settings.Namespace})
}

// buildInPart leaves out the steps that fail.
func (t *tree) buildInPart(l *layer) ([]engine.Document, bool) {
	for _, s := range l.steps {
		s.skipped = true
	}
	documents, ok := t.build(l)
	if !ok {
		return nil, false
	}
	for _, s := range l.steps {
		s.skipped = false
		if with, ok := t.build(l); ok {
			documents = with
			continue
		}
		s.skipped = true
		// A patch for an object that was left out has already been explained.
		if !l.partial || s.what != "patch" {
			l.inexact = l.inexact || l.partial
			t.unrendered(l, s.at, "kustomize could not apply this "+s.what+", so it was left out")
		}
	}
	return InDoubt(documents, l.doubt()), true
}

// gather renders a layer's bases and applies its namespace, which needs no kustomize.
func (t *tree) gather(l *layer) *rendering {
	gathered := &rendering{}
	included := map[*layer]bool{}
	include := func(base *layer) {
		if !included[base] {
			included[base] = true
			gathered.documents = append(gathered.documents, t.render(base)...)
			gathered.failed = gathered.failed || base.rendering.failed
		}
	}
	for _, r := range l.resources {
		if r.base != nil {
			include(r.base)
		} else {
			gathered.documents = append(gathered.documents, r.file.Documents...)
		}
	}
	for _, component := range l.components {
		include(component)
	}
	gathered.documents = slices.DeleteFunc(gathered.documents, isLocalConfig)
	if l.settings.Namespace != "" {
		for i, document := range gathered.documents {
			gathered.documents[i].Value = inNamespace(document.Value, l.settings.Namespace)
		}
	}
	gathered.documents = InDoubt(distinct(gathered.documents), l.doubt())
	return gathered
}

// distinct drops what arrives by two ways, lest bases that share bases multiply it.
func distinct(documents []engine.Document) []engine.Document {
	type identity struct {
		locator engine.Locator
		hash    int
	}
	seen := map[identity]ast.Value{}
	return slices.DeleteFunc(documents, func(document engine.Document) bool {
		id := identity{document.Locator, document.Value.Hash()}
		earlier, repeated := seen[id]
		seen[id] = document.Value
		return repeated && earlier.Compare(document.Value) == 0
	})
}

// isLocalConfig says whether a document is there only for kustomize to read.
func isLocalConfig(document engine.Document) bool {
	local := parse.Text(document.Value, "metadata", "annotations", "config.kubernetes.io/local-config")
	return local != "" && local != "false" || isKustomizeConfig(document)
}

// inNamespace renames a Namespace, as kustomize does. The engine takes the namespace off what has none.
func inNamespace(document ast.Value, namespace string) ast.Value {
	if _, ok := parse.Field(document, "metadata").(ast.Object); !ok {
		return document
	}
	field := "namespace"
	if parse.Text(document, "kind") == "Namespace" && parse.Text(document, "apiVersion") == "v1" {
		field = "name"
	}
	return with(document, ast.String(namespace), "metadata", field)
}

// with returns a copy that has a value at a path of keys.
func with(parent, value ast.Value, keys ...string) ast.Value {
	if len(keys) == 0 {
		return value
	}
	changed := ast.NewObject()
	if object, ok := parent.(ast.Object); ok {
		object.Foreach(changed.Insert)
	}
	changed.Insert(ast.StringTerm(keys[0]), ast.NewTerm(with(parse.Field(parent, keys[0]), value, keys[1:]...)))
	return changed
}
