package parse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
)

// part is a top-level value, or an item of one that is a list.
type part struct {
	value ast.Value
	locator
	// repeats have paths that count from the value.
	repeats []repeat
}

// emit adds a top-level value to the file's documents.
func (b *builder) emit(v value, place uint32, template string) error {
	before := len(b.file.Documents)
	b.split(part{v.term.Value, locator{b.file, place, template}, b.repeats})
	b.repeats = nil
	if b.documents.Add(int64(len(b.file.Documents)-before)) > MaxDocuments {
		return ErrTooMany
	}
	return nil
}

func (b *builder) split(p part) {
	switch v := p.value.(type) {
	case ast.Null:
		return
	case *ast.Array:
		b.splitItems(p, v, nil)
		return
	case ast.Object:
		if items, ok := listItems(v); ok {
			b.splitList(p, v, items)
			return
		}
	}
	document := engine.Document{Value: p.value, Locator: new(p.locator), Notices: b.file.repeatNotices(p.repeats)}
	if notice, ok := mistypedNamespace(document); ok {
		document.Notices = append(document.Notices, notice)
	}
	b.file.Documents = append(b.file.Documents, document)
	if b.seen != nil {
		b.seen(document)
	}
}

// Field returns the value at a path of keys, or nil.
func Field(v ast.Value, keys ...string) ast.Value {
	for _, key := range keys {
		object, ok := v.(ast.Object)
		if !ok {
			return nil
		}
		term := object.Get(ast.InternedTerm(key))
		if term == nil {
			return nil
		}
		v = term.Value
	}
	return v
}

// Text returns the string at a path of keys, or "".
func Text(v ast.Value, keys ...string) string {
	s, _ := Field(v, keys...).(ast.String)
	return string(s)
}

func listItems(object ast.Object) (*ast.Array, bool) {
	if !strings.HasSuffix(Text(object, "kind"), "List") {
		return nil, false
	}
	switch items := Field(object, "items").(type) {
	case *ast.Array:
		return items, true
	case ast.Null:
		return ast.NewArray(), true
	case nil:
		return ast.NewArray(), Text(object, "kind") == "List"
	}
	return nil, false
}

func (b *builder) splitList(p part, list ast.Object, items *ast.Array) {
	own, inside := []repeat{}, []repeat{}
	for _, r := range p.repeats {
		if len(r.path) > 2 && r.path[0] == "items" {
			inside = append(inside, repeat{r.path[1:], r.at})
		} else {
			own = append(own, r)
		}
	}
	b.file.Notices = append(b.file.Notices, b.file.repeatNotices(own)...)

	var inherited [][2]*ast.Term
	if kind := strings.TrimSuffix(Text(list, "kind"), "List"); kind != "" {
		inherited = append(inherited, [2]*ast.Term{b.string("kind").term, b.string(kind).term})
		if version := Text(list, "apiVersion"); version != "" {
			inherited = append(inherited, [2]*ast.Term{b.string("apiVersion").term, b.string(version).term})
		}
	}
	p.root, _ = b.file.step(p.root, "items")
	p.repeats = inside
	b.splitItems(p, items, inherited)
}

func (b *builder) splitItems(p part, items *ast.Array, inherited [][2]*ast.Term) {
	repeats := map[any][]repeat{}
	for _, r := range p.repeats {
		repeats[r.path[0]] = append(repeats[r.path[0]], repeat{r.path[1:], r.at})
	}
	places := slices.Collect(b.file.members(p.root))
	for i := range items.Len() {
		item := part{inherit(items.Elem(i).Value, inherited), p.locator, repeats[i]}
		if i < len(places) {
			item.root = places[i]
		}
		b.split(item)
	}
}

// inherit gives an item of a typed list the kind and version that the API server leaves out.
func inherit(item ast.Value, inherited [][2]*ast.Term) ast.Value {
	object, ok := item.(ast.Object)
	if !ok || inherited == nil || Text(item, "kind") != "" || Text(item, "apiVersion") != "" {
		return item
	}
	typed := ast.NewObjectWithCapacity(object.Len() + len(inherited))
	object.Foreach(typed.Insert)
	for _, pair := range inherited {
		typed.Insert(pair[0], pair[1])
	}
	return typed
}

// repeatNotices reports one document's repeated keys.
func (f *File) repeatNotices(repeats []repeat) []engine.Notice {
	isKind := func(r repeat) bool { return len(r.path) == 1 && r.path[0] == "kind" }
	joined := slices.ContainsFunc(repeats, isKind)
	var notices []engine.Notice
	for _, r := range repeats {
		notice := engine.Notice{Rule: "input/duplicate-key", Path: r.path, Source: f.source(r.at)}
		switch {
		case isKind(r):
			notice.Severity = engine.Error
			notice.Message = "kind appears twice in one document, so the first object is lost"
			notice.Fix = "add the missing --- line between the two objects"
		case joined && len(r.path) == 1:
			continue // The missing separator explains it.
		default:
			notice.Message = fmt.Sprintf("key %q appears twice in one map; the last replaces the first", r.path[len(r.path)-1])
			notice.Fix = "join the two, or remove one"
		}
		notices = append(notices, notice)
	}
	return notices
}

// mistypedNamespace reports what no policy can see, since the engine puts the default namespace in its place.
func mistypedNamespace(document engine.Document) (engine.Notice, bool) {
	switch Field(document.Value, "metadata", "namespace").(type) {
	case nil, ast.Null, ast.String:
		return engine.Notice{}, false
	}
	path := engine.Path{"metadata", "namespace"}
	return engine.Notice{
		Rule: "input/invalid-field", Path: path, Source: document.Locator.Locate(path),
		Message: "namespace must be a string", Fix: "put the value in quotes",
	}, true
}
